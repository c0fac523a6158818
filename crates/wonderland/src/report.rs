//! What solving a puzzle finds. These types serialise as the JSON of `fairyland solve`.

use fairyland_grid::{Square, Terrain};
use fairyland_pieces::Piece;
use fairyland_rules::Move;
use serde::{Serialize, Serializer};

/// How many solutions a puzzle has, squares included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// Exactly one.
    Unique,
    /// More than one.
    Multiple,
    /// Not one.
    None,
    /// Some board's Nurikabe has no solution.
    NoTerrain,
    /// Every board's Nurikabe has a solution, and some board's has several.
    AmbiguousTerrain,
    /// The search was stopped.
    Incomplete,
}

/// All that was found for a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The puzzle's title.
    pub title: Option<String>,
    /// The verdict.
    pub verdict: Verdict,
    /// How many solutions differ in more than squares. The count stops at `u128::MAX`.
    pub assignments: u128,
    /// How many solutions there are. The count stops at `u128::MAX`.
    pub solution_count: u128,
    /// Each board, in the puzzle's order.
    pub boards: Vec<BoardReport>,
    /// The first 1,000 solutions, each with a choice for every board in order.
    pub solutions: Vec<Vec<Choice>>,
    /// What a user should know about how the rules were read.
    pub warnings: Vec<String>,
}

/// The piece that a solution puts on a board, and where.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// The board's name.
    pub board: String,
    /// The piece.
    pub piece: Piece,
    /// Its square.
    pub square: Square,
}

/// How far a board was solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    /// Every placement was judged.
    Complete,
    /// Its Nurikabe has no solution.
    NoTerrain,
    /// Its Nurikabe has several solutions.
    AmbiguousTerrain,
    /// The search was stopped.
    Incomplete,
}

/// All that was found for one board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BoardReport {
    /// Its name.
    pub name: String,
    /// How far it was solved.
    pub status: Status,
    /// Its terrain, if there is exactly one.
    pub terrain: Option<Terrain>,
    /// Two solutions of a Nurikabe that has several.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub terrains: Vec<Terrain>,
    /// Every placement that works.
    pub placements: Vec<Placement>,
    /// Every placement that fails to exactly one black move, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tries: Option<Vec<Try>>,
}

/// A placement after which every black move allows a mate in one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Placement {
    /// The piece.
    pub piece: Piece,
    /// Its square.
    pub square: Square,
    /// All of Black's moves.
    pub defences: Vec<Defence>,
}

/// A black move, and every mate that answers it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Defence {
    /// Black's move.
    #[serde(rename = "move", serialize_with = "as_text")]
    pub played: Move,
    /// White's mates.
    #[serde(serialize_with = "as_texts")]
    pub mates: Vec<Move>,
}

/// A placement that fails to exactly one black move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Try {
    /// The piece.
    pub piece: Piece,
    /// Its square.
    pub square: Square,
    /// The move that allows no mate.
    #[serde(serialize_with = "as_text")]
    pub refutation: Move,
}

/// Puts moves in an order that does not depend on how they were found.
pub(crate) fn order(played: &Move) -> impl Ord + use<> {
    (played.from, played.to, played.promotion().map(|piece| piece.name().to_owned()))
}

impl Defence {
    pub(crate) fn sorted(found: impl IntoIterator<Item = (Move, Vec<Move>)>) -> Vec<Self> {
        let mut all: Vec<Self> =
            found.into_iter().map(|(played, mates)| Self { played, mates }).collect();
        all.iter_mut().for_each(|defence| defence.mates.sort_by_key(order));
        all.sort_by_key(|defence| order(&defence.played));
        all
    }

    pub(crate) fn of_proof(proof: Vec<fairyland_prover::internal::Defence>) -> Vec<Self> {
        Self::sorted(proof.into_iter().map(|defence| (defence.played, defence.mates)))
    }
}

fn as_text<S: Serializer>(played: &Move, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(played)
}

pub(crate) fn as_texts<S: Serializer>(moves: &[Move], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(moves.iter().map(Move::to_string))
}
