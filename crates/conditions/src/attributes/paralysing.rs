//! Paralysing units capture nothing, but what they attack can neither move nor check.

use crate::prelude::*;

pub(super) struct Paralysing;

impl AttributeRule for Paralysing {
    const KEYWORD: Spelling = ["Paralysing", "Paralysierend", "Paralysante"];
    const PREFIX: Spelling = ["p"; 3];
    const DESCRIPTION: &'static str =
        "Neither captures, checks nor guards, but paralyses each enemy unit that it attacks.";
    const PRINTED_AT: u16 = 100;

    fn install<S: SquareSet>(rules: &mut Builder<S>, flag: Flag) -> Result<(), Error> {
        rules.may_act(move |state, side, square| !is_paralysed(state, flag, side, square));
        rules.observes(move |state, _, capture| !state.unit_on(capture.from).has(flag));
        // Mate needs a move that only the check forbids.
        rules.ending(move |state, side, ending| {
            let is_immobile = state.with_list(|state, list| {
                state.units(side).iter().all(|square| {
                    state.add_unit_candidates(side, square, list);
                    list.is_empty()
                })
            });
            // Moves that other rules forbid are not stopped by paralysis.
            let is_stopped = is_immobile
                && (state.units(side).iter().any(|at| is_paralysed(state, flag, side, at))
                    || state.units(side).iter().all(|at| state.arrivals(side, at).none()));
            Some(if is_stopped && !state.has_lost(side) { Ending::Stalemate } else { ending })
        });
        Ok(())
    }

    fn preserves() -> Guarantees {
        Guarantees::CHECKS_NEED_ATTACKS
            | Guarantees::PLAIN_EFFECTS
            | Guarantees::NO_NEW_MOVES
            | Guarantees::NO_VETOES
    }
}

fn is_paralysed<S: SquareSet>(
    state: &mut State<'_, S>,
    flag: Flag,
    side: Side,
    square: Sq,
) -> bool {
    let paralysing = state.units(!side).filter(|at| state.unit_on(at).has(flag));
    state.is_observed_by(!side, square, paralysing, Sight::Geometry)
}
