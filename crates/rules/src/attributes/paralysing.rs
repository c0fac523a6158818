//! Paralysing units capture nothing, but what they attack can neither move nor check.

use fairyland_grid::internal::SquareSet;

use crate::Attribute;
use crate::engine::{Builder, Ending, Guarantees, Sight};

pub(super) fn install<S: SquareSet>(rules: &mut Builder<S>) -> Guarantees {
    rules.may_act(|state, side, square| {
        let paralysing = state.units(!side).filter(|at| state.man(at).has(Attribute::Paralysing));
        !state.is_observed_by(!side, square, paralysing, Sight::Geometry)
    });
    rules.may_take(|state, _, capture| !state.man(capture.from).has(Attribute::Paralysing));
    // Mate needs a move that only the check forbids.
    rules.ending(|state, side, ending| {
        let is_stifled = state.with_list(|state, list| {
            state.units(side).iter().all(|square| {
                state.add_unit_candidates(side, square, list);
                list.is_empty()
            })
        });
        Some(if is_stifled && !state.has_lost(side) { Ending::Stalemate } else { ending })
    });
    Guarantees::ONLY_RESTRICTS.except(Guarantees::ORTHODOX_ENDINGS)
}
