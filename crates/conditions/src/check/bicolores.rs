//! Bicolores: a king is checked by units of either side.

use crate::prelude::*;

const BICOLORES: Spelling = ["Bicolores"; 3];

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    BICOLORES,
    "A king is also in check if a unit of its own side attacks it.",
    |_| Ok(Condition::new(Bicolores)),
)];

#[derive(Debug, PartialEq)]
struct Bicolores;

impl Rule for Bicolores {
    fn text(&self, language: Language) -> String {
        spelt(&BICOLORES, language).into()
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        rules.in_check(|state, side, so_far| {
            so_far
                || state.checks_elsewhere(side, side).any()
                || state.king(side).is_some_and(|king| state.is_observed(side, king, Sight::Check))
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ATTACKS_ARE_CHECKS
            | Guarantees::ORTHODOX_ENDINGS
            | Guarantees::ORTHODOX_MOVES
            | Guarantees::PLAIN_EFFECTS
            | Guarantees::NO_VETOES
    }
}
