//! Madrasi: like units that attack each other are paralysed.

use super::prelude::*;

const MADRASI: Spelling = ["Madrasi"; 3];
const REX_INCLUSIVE: Spelling = ["RexInclusive", "RexInklusive", "RexInclusif"];

pub(super) const KEYWORDS: &[Keyword] = &[Keyword::new(
    MADRASI,
    "A unit attacked by an enemy of its own kind can neither move nor check. Kings are exempt.",
    |words| Ok(Condition::new(Madrasi { rex_inclusive: words.flag(&REX_INCLUSIVE) })),
)
.taking("`RexInclusive`: kings paralyse each other too.", &["", "RexInclusive"])];

#[derive(Debug, PartialEq)]
struct Madrasi {
    rex_inclusive: bool,
}

impl Recipe for Madrasi {
    fn text(&self, language: Language) -> String {
        let name = spelt(&MADRASI, language);
        if self.rex_inclusive {
            format!("{name} {}", spelt(&REX_INCLUSIVE, language))
        } else {
            name.into()
        }
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let rex_inclusive = self.rex_inclusive;
        rules.may_act(move |state, side, square| {
            let man = state.man(square);
            man.is_royal() && !rex_inclusive
                || !state.is_observed_by(!side, square, state.of_kind(man.kind()), Sight::Geometry)
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_RESTRICTS
    }
}
