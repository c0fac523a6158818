//! What is shown of a solution: keys, tries, threats, variations and lines.

mod battle;
mod order;

use fairyland_grid::internal::SquareSet;
use fairyland_pieces::Side;
use fairyland_rules::internal::{Candidate, State};

use crate::search::{Finale, Line, Search};
use crate::{Goal, Node};
pub(crate) use order::{sort, sort_moves};

/// The move that `side` has just played, with nothing after it.
pub(crate) fn node<S: SquareSet>(state: &mut State<'_, S>, side: Side, played: Candidate) -> Node {
    Node {
        played: state.report(side, played),
        check: state.in_check(!side),
        goal: false,
        mark: None,
        zugzwang: false,
        threats: Vec::new(),
        next: Vec::new(),
    }
}

impl Search<'_> {
    /// Whether `last`, the move just made after `played` others, reaches the goal before the end
    /// of `line`. No play follows such a move.
    #[inline]
    pub(crate) fn is_early_goal<S: SquareSet>(
        &mut self,
        state: &mut State<'_, S>,
        line: &Line,
        played: usize,
        last: Candidate,
    ) -> bool {
        // A series goes on through a position in which the idle side could not move.
        let is_state = matches!(
            self.stipulation.goal,
            Goal::Mate | Goal::Stalemate | Goal::DoubleStalemate | Goal::CaptureZugzwang
        );
        !is_state
            && played >= line.introduction
            && line.finale == Finale::Goal(line.mover(played))
            && self.is_goal(state, line.mover(played), last)
    }

    /// Whether the move just made after `played` others forces the goal before the end of `line`.
    /// No play follows that either, but it costs more to ask.
    pub(crate) fn compels_early<S: SquareSet>(
        &mut self,
        state: &mut State<'_, S>,
        line: &Line,
        played: usize,
    ) -> bool {
        let other = !line.mover(played);
        line.finale == Finale::Compelled(other)
            && (line.introduction..line.movers.len() - 1).contains(&played)
            && self.is_compelled(state, other)
    }

    /// Every move of `side` that reaches the goal.
    pub(crate) fn goal_moves<S: SquareSet>(
        &mut self,
        state: &mut State<'_, S>,
        side: Side,
    ) -> Vec<Node> {
        let mut nodes = Vec::new();
        state.with_list(|state, list| {
            self.goal_candidates(state, side, list);
            for &candidate in list.iter() {
                state.each_outcome(side, candidate, |state, last| {
                    if self.is_goal(state, side, last) {
                        nodes.push(Node { goal: true, ..node(state, side, last) });
                    }
                    false
                });
            }
        });
        self.count_listed(nodes.len());
        sort(&mut nodes);
        nodes
    }
}
