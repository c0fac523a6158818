//! Anti-kings: a king is in check unless it is attacked.

use crate::prelude::*;

const ANTI_KINGS: Spelling = ["AntiKings", "AntiKoenige", "AntiRois"];

pub(crate) const INVERTS_CHECK: Property =
    Property::new("makes a check of a king that is not attacked");

pub(crate) const KEYWORDS: &[Keyword] =
    &[Keyword::new(ANTI_KINGS, "A king is in check if no enemy attacks it.", |_| {
        Ok(Condition::new(AntiKings))
    })];

#[derive(Debug, PartialEq)]
struct AntiKings;

impl Rule for AntiKings {
    fn text(&self, language: Language) -> String {
        spelt(&ANTI_KINGS, language).into()
    }

    fn properties(&self) -> Vec<Property> {
        vec![INVERTS_CHECK]
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        rules.in_check(|state, side, so_far| !so_far && state.king(side).is_some());
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ORTHODOX_ENDINGS
            | Guarantees::ORTHODOX_MOVES
            | Guarantees::PLAIN_EFFECTS
            | Guarantees::NO_VETOES
    }
}
