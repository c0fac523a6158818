use fairyland_pieces::Side;
use serde::Serialize;

use crate::{Mark, Node};

/// All that was found for one problem.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// Set play and then play, and the same again for the second half of a duplex.
    pub sections: Vec<Section>,
    /// False if a limit or an option cut the search short, so that solutions may be missing.
    pub complete: bool,
    /// What a user should know about how the conditions were read.
    pub warnings: Vec<String>,
}

impl Solution {
    /// The first moves that solve the problem: no set play, and no tries.
    pub fn solutions(&self) -> impl Iterator<Item = &Node> {
        let play = self.sections.iter().filter(|section| section.phase == Phase::Play);
        play.flat_map(|section| &section.moves)
            .filter(|node| matches!(node.mark, None | Some(Mark::Key)))
    }
}

/// Which question a [`Section`] answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Phase {
    /// What would follow if the other side were to move.
    SetPlay,
    /// The stipulation itself.
    Play,
    /// The play after a key that the diagram already shows.
    PostKeyPlay,
}

/// The answer to one question about the diagram.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Section {
    /// The question.
    pub phase: Phase,
    /// The side that moves first.
    pub side: Side,
    /// Whether the colours play each other's roles.
    pub exchanged: bool,
    /// Whether the side to move could capture the king, so that nothing was searched.
    pub illegal: bool,
    /// In post-key play: whether the side to move is in check.
    pub check: bool,
    /// In post-key play: whether nothing is threatened.
    pub zugzwang: bool,
    /// In post-key play: the threats.
    pub threats: Vec<Node>,
    /// The first moves, each with the play after it. Lines of help and series play come shortest
    /// first, so a move may stand here once for each length.
    pub moves: Vec<Node>,
}
