//! Multi-captures: only a unit that is attacked more than once can be captured.

use crate::prelude::*;
use crate::wording::phrase;

const MULTI_CAPTURES: Spelling = ["MultiCaptures"; 3];
const SIDES: [(Spelling, Side); 2] =
    [(["White", "Weiss", "Blanc"], Side::White), (["Black", "Schwarz", "Noir"], Side::Black)];

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    MULTI_CAPTURES,
    "A unit, even a king, can be captured only if it is attacked at least twice, be it by one unit along two paths.",
    |words| Ok(Condition::new(MultiCaptures { only: words.option(&SIDES) })),
)
.taking("`White` or `Black`: only that side's captures are bound.", &["", "White", "Black"])];

#[derive(Debug, PartialEq)]
struct MultiCaptures {
    only: Option<Side>,
}

impl Rule for MultiCaptures {
    fn text(&self, language: Language) -> String {
        phrase(
            &MULTI_CAPTURES,
            &SIDES.map(|(word, side)| (word, self.only == Some(side))),
            language,
        )
    }

    fn merged(&self, later: &Self) -> Option<Self> {
        Some(Self { only: later.only })
    }

    fn explanation(&self) -> Option<String> {
        let side = self.only?;
        Some(format!(
            "{side} can capture a unit, even the king, only if it attacks it at least twice."
        ))
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let only = self.only;
        rules.may_take(move |state, side, capture| {
            let mut ways = 0;
            only == Some(!side)
                || state.each_observation(side, capture.victim, !S::EMPTY, Sight::Active, |_, _| {
                    ways += 1;
                    ways > 1
                })
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_RESTRICTS | Guarantees::FREE_QUIET_MOVES | Guarantees::NO_VETOES
    }
}
