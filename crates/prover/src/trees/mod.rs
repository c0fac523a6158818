//! What is shown of a solution: keys, tries, threats, variations and lines.

mod battle;
mod lines;
mod listing;
mod order;
mod union;

use fairyland_grid::internal::SquareSet;
use fairyland_pieces::Side;
use fairyland_rules::internal::State;

use crate::Node;
use crate::search::Search;
use crate::share::Slice;
pub(crate) use listing::{Listing, Witness};
pub(crate) use order::{sort, sort_moves};
pub(crate) use union::unite;

impl Search<'_> {
    /// Every move of `side` that reaches the goal, or only those that end a line of `slice`.
    pub(crate) fn goal_moves<S: SquareSet>(
        &mut self,
        state: &mut State<'_, S>,
        side: Side,
        slice: Option<Slice>,
    ) -> Vec<Node> {
        let mut nodes = Vec::new();
        state.with_list(|state, list| {
            self.goal_candidates(state, side, list);
            for &candidate in list.iter() {
                state.each_outcome(side, candidate, |state, last| {
                    if self.is_goal(state, side, last)
                        && slice.is_none_or(|slice| slice.has_goal(state, side))
                    {
                        nodes.push(self.node(state, side, last).with_goal(true));
                    }
                    false
                });
            }
        });
        sort(&mut nodes);
        nodes
    }
}
