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
    /// Whether `last`, the move just made after `played` others, reaches the end of `line` early.
    /// No play follows such a move.
    pub(crate) fn ends_line<S: SquareSet>(
        &mut self,
        state: &mut State<'_, S>,
        line: &Line,
        played: usize,
        last: Candidate,
    ) -> bool {
        self.count_listed(1);
        let side = line.mover(played);
        let is_state = matches!(
            self.stipulation.goal,
            Goal::Mate | Goal::Stalemate | Goal::DoubleStalemate | Goal::CaptureZugzwang
        );
        match line.finale {
            _ if played < line.introduction => false,
            // A series goes on through a position in which the idle side could not move.
            Finale::Goal(_) if is_state => false,
            Finale::Goal(scorer) => side == scorer && self.is_goal(state, side, last),
            Finale::Compelled(scorer) => {
                side != scorer && played + 1 < line.movers.len() && self.is_compelled(state, scorer)
            }
        }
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
