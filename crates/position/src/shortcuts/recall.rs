//! Finding a move that served in another position, without listing all the moves of this one.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;
use fairyland_pieces::internal::Route;

use crate::{Candidate, Form, State};

impl<S: SquareSet> State<'_, S> {
    /// The candidate between two squares before selection, if there is just one and it is no
    /// promotion.
    #[doc(hidden)]
    #[inline]
    pub fn only_move(&mut self, side: Side, from: Sq, to: Sq) -> Option<Candidate> {
        if !self.units(side).has(from)
            || self.rules.promotion_squares(side, self.unit_on(from).kind()).has(to)
        {
            return None;
        }
        self.with_list(|state, list| {
            state.add_unit_candidates_within(side, from, S::of(to), list);
            let mut fitting = list.iter().filter(|candidate| candidate.to == to);
            fitting.next().filter(|_| fitting.next().is_none()).copied()
        })
    }

    /// One of [`candidates`](Self::candidates) that goes as `like` does. It may miss one.
    #[doc(hidden)]
    #[inline]
    pub fn recall_move(&mut self, side: Side, like: Candidate) -> Option<Candidate> {
        let Candidate { from, to, power, .. } = like;
        if !self.units(side).has(from) || self.rules.selects(side) {
            return None;
        }
        if !self.rules.is_simple {
            return self.with_list(|state, list| {
                state.add_unit_candidates_within(side, from, S::of(to), list);
                list.iter()
                    .copied()
                    .find(|candidate| (candidate.to, candidate.victim) == (to, like.victim))
            });
        }
        // A special route may reach the same square, and be the move that is listed.
        let is_plain = |route: &Route<S>| route.to != to || route.en_passant;
        if self.unit_on(from).kind() != power
            || !self.arrivals(side, from).has(to)
            || !self.rules.table(side, power).specials(from).iter().all(is_plain)
        {
            return None;
        }
        let form = if self.occupied().has(to) { Form::Capture } else { Form::Quiet };
        let is_safe = self.king(side).is_none_or(|king| {
            let (occupied, target) = (
                (self.occupied() & !S::of(from)) | S::of(to),
                if king == from { to } else { king },
            );
            let attacks =
                |at| self.rules.table(!side, self.unit_on(at).kind()).attacks(at, target, occupied);
            !(self.aimed_at(!side, target) & !S::of(to)).iter().any(attacks)
        });
        is_safe
            .then_some(Candidate { choices: like.choices, ..Candidate::new(form, power, from, to) })
    }
}
