//! What is shown of a solution: keys, tries, threats, variations and lines.

mod battle;

use fairyland_grid::internal::SquareSet;
use fairyland_pieces::Side;
use fairyland_rules::internal::{Candidate, State};

use crate::Node;
use crate::search::{Line, Search, Searcher};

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

/// Puts moves in an order that no shortcut changes. Branches of one move stay as they came.
pub(crate) fn sort(nodes: &mut [Node]) {
    nodes.sort_by_key(|node| (node.played.from, node.played.to, node.played.capture()));
}

impl Search<'_> {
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
        sort(&mut nodes);
        nodes
    }
}

impl<S: SquareSet> Searcher<'_, S> {
    /// The lines of this shape, or those of them that start with `first`.
    pub(crate) fn lines(&mut self, line: &Line, first: Option<Candidate>) -> Vec<Node> {
        self.search.continuations(&mut self.state, line, 0, first)
    }
}
