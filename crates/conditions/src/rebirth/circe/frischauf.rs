//! The mark of a promoted unit, which the option `Frischauf` sends to a promotion square.

use crate::attributes::FRISCHAUF;
use crate::declarations::declare_flagged_promotions;
use crate::prelude::*;

pub(crate) struct Frischauf;

impl AttributeRule for Frischauf {
    const KEYWORD: Spelling = ["Frischauf"; 3];
    const PREFIX: Spelling = ["f"; 3];
    const DESCRIPTION: &'static str =
        "Has promoted, which matters to a condition with the option Frischauf.";
    const PRINTED_AT: u16 = 450;

    fn install<S: SquareSet>(rules: &mut Builder<S>, flag: Flag) -> Result<(), Error> {
        declare_flagged_promotions(rules, flag);
        Ok(())
    }

    fn preserves() -> Guarantees {
        Guarantees::ONLY_CONFIGURES
    }
}

/// Gives each unit that promotes the attribute, and returns its flag.
pub(super) fn mark_promotions<S: SquareSet>(rules: &mut Builder<S>) -> Flag {
    let flag = rules.attribute(FRISCHAUF);
    rules.after_promotion(move |state, square, _| {
        let unit = state.unit_on(square);
        if !unit.has(flag) {
            state.replace(square, unit.with(flag), Cause::Implied);
        }
    });
    flag
}
