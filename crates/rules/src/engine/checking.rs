//! The moves that could check or mate.

use fairyland_grid::internal::SquareSet;
use fairyland_pieces::Side;

use super::{MoveList, State};

impl<S: SquareSet> State<'_, S> {
    /// As [`candidates`](Self::candidates), less some that provably do not check.
    pub fn checking_candidates(&mut self, side: Side, list: &mut MoveList) {
        self.candidates(side, list);
    }

    /// As [`candidates`](Self::candidates), less some that provably do not mate.
    pub fn mating_candidates(&mut self, side: Side, list: &mut MoveList) {
        self.checking_candidates(side, list);
    }

    pub fn has_mate_in_one(&mut self, side: Side) -> bool {
        self.with_list(|state, list| {
            state.mating_candidates(side, list);
            list.iter().any(|&last| state.can_force(side, last, |state, _| state.is_mated(!side)))
        })
    }
}
