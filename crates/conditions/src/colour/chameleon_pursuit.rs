//! Chameleon pursuit: a unit changes colour on the square that the last move left.

use crate::prelude::*;

const PURSUIT: Spelling = ["ChameleonPursuit", "ChamaeleonVerfolgung", "CameleonPoursuite"];

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    PURSUIT,
    "A unit that arrives on the square that the last move left changes colour, unless it is royal.",
    |_| Ok(Condition::new(Pursuit)),
)];

#[derive(Debug, PartialEq)]
struct Pursuit;

impl Rule for Pursuit {
    fn text(&self, language: Language) -> String {
        spelt(&PURSUIT, language).into()
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let left = rules.memory([0]);
        rules.effect(Stage::Mover, move |state, turn| {
            let pursued = state.recall_squares(left);
            for square in turn.plain_arrivals().filter(|&square| pursued.has(square)) {
                let unit = state.unit_on(square);
                let has_changed = Some(square) == turn.arrival && !unit.belongs_to(turn.side);
                if !unit.is_royal() && unit.colour() != Colour::Neutral && !has_changed {
                    state.replace(
                        square,
                        unit.with_colour(unit.colour().opposite()),
                        Cause::Condition,
                    );
                }
            }
            state.remember_squares(left, S::of(turn.candidate.from));
            true
        });
        rules.on_skip(move |state, _, reason| {
            if reason != Skip::Series {
                state.remember(left, 0);
            }
        });
        super::declare_change(rules, |unit, _| super::reversed(unit));
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_CHANGES_MOVERS | Guarantees::MOVERS_KEEP_KIND
    }
}
