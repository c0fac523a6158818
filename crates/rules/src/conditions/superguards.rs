//! Superguards: a guarded unit cannot be captured.

use super::prelude::*;

const SUPERGUARDS: Spelling = ["SuperGuards", "SuperDeckungen", "Supergardes"];

pub(super) const KEYWORDS: &[Keyword] = &[Keyword::new(
    SUPERGUARDS,
    "A unit, even a king, cannot be captured while another of its own side observes it.",
    |_| Ok(Condition::new(Superguards)),
)];

#[derive(Debug, PartialEq)]
struct Superguards;

impl Recipe for Superguards {
    fn text(&self, language: Language) -> String {
        spelt(&SUPERGUARDS, language).into()
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        rules.may_take(|state, side, capture| {
            !state.is_observed(!side, capture.victim, Sight::Active)
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_RESTRICTS
    }
}
