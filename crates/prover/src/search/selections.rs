//! Remembers which moves a selection leaves. Play under one is narrow and long, so the search comes
//! back to a position with one length after another, and each time all its moves would be ranked.

use fairyland_grid::internal::SquareSet;
use fairyland_pieces::Side;
use fairyland_rules::internal::{MoveList, State};

use super::Search;

/// The most moves that are remembered. Each takes an entry of the table.
const MOST_MOVES: usize = 3;

/// No node of a stipulation has these tags.
fn tag(side: Side, number: usize) -> u32 {
    u32::MAX - (2 * number as u32 + side as u32)
}

impl<S: SquareSet> Search<'_, S> {
    /// As [`State::candidates`], for a side that is under a selection.
    pub(super) fn add_selected(
        &mut self,
        state: &mut State<'_, S>,
        side: Side,
        list: &mut MoveList,
    ) {
        if self.recall_selected(state, side, list) {
            return;
        }
        list.clear();
        state.candidates(side, list);
        if list.len() <= MOST_MOVES
            && list.iter().all(|it| state.only_move(side, it.from, it.to) == Some(*it))
        {
            for (number, it) in list.iter().enumerate() {
                let value = u32::from_le_bytes([it.from, it.to, list.len() as u8, 0]);
                self.table.set(state.key(tag(side, number)), value, 1);
            }
        }
    }

    fn recall_selected(&self, state: &mut State<'_, S>, side: Side, list: &mut MoveList) -> bool {
        while let Some(value) = self.table.get(state.key(tag(side, list.len()))) {
            let [from, to, count, _] = value.to_le_bytes();
            let Some(candidate) = state.only_move(side, from, to) else { break };
            list.push(candidate);
            if list.len() == count.into() {
                return true;
            }
        }
        false
    }
}
