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
            // A unit may also observe one of its own side.
            let owner = if state.man(capture.victim).belongs_to(!side) { !side } else { side };
            !state.is_observed_by(owner, capture.victim, !S::of(capture.from), Sight::Active)
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_RESTRICTS
    }
}
