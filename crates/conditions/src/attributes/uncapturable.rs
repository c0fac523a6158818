//! Uncapturable units. A royal one can still be checked.

use crate::prelude::*;

pub(super) struct Uncapturable;

impl AttributeRule for Uncapturable {
    const KEYWORD: Spelling = ["Uncapturable", "Unschlagbar", "Imprenable"];
    const PREFIX: Spelling = ["u", "u", "i"];
    const DESCRIPTION: &'static str = "Cannot be captured.";
    const PRINTED_AT: u16 = 400;

    fn install<S: SquareSet>(rules: &mut Builder<S>, flag: Flag) -> Result<(), Error> {
        rules.permits(move |state, _, candidate| {
            !candidate.captures() || !state.unit_on(candidate.victim).has(flag)
        });
        // Where a unit that is not royal may be in check, this one is not.
        if rules.has(crate::royalty::UNSEATS_KINGS) {
            rules.checks(move |state, _, capture| {
                let victim = state.unit_on(capture.victim);
                victim.is_royal() || !victim.has(flag)
            });
        }
        Ok(())
    }

    fn preserves() -> Guarantees {
        Guarantees::ONLY_RESTRICTS
            | Guarantees::ATTACKS_ARE_CHECKS
            | Guarantees::FREE_QUIET_MOVES
            | Guarantees::NO_VETOES
    }
}
