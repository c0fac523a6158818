//! Immobilio: a unit cannot act while its rebirth square is taken.

use super::circe::{Homes, Options};
use crate::prelude::*;
use crate::wording::names;

const IMMOBILIO: Spelling = ["Immobilio"; 3];

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    IMMOBILIO,
    "A unit can neither move nor check while it, or any other, stands on its Circe rebirth square.",
    |words| Ok(Condition::new(Immobilio { only: words.pieces() })),
)
.taking("The pieces that are bound, if not all.", &["", "R P"])];

#[derive(Debug, PartialEq)]
struct Immobilio {
    only: Vec<Piece>,
}

impl Rule for Immobilio {
    fn text(&self, language: Language) -> String {
        let name = spelt(&IMMOBILIO, language).to_owned();
        self.only.iter().fold(name, |text, piece| format!("{text} {}", piece.code(language)))
    }

    fn explanation(&self) -> Option<String> {
        (!self.only.is_empty()).then(|| {
            format!(
                "These can neither move nor check while any unit stands on their Circe rebirth square: {}.",
                names(&self.only)
            )
        })
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let homes = Homes::new(rules, &Options::default(), IMMOBILIO[0])?;
        let only: Vec<_> = self.only.iter().map(|piece| rules.kind(piece)).collect();
        rules.may_act(move |state, side, square| {
            let kind = state.unit_on(square).kind();
            !(only.is_empty() || only.contains(&kind))
                || homes
                    .of(state.rules, side, state.unit_on(square), square)
                    .is_none_or(|home| !state.occupied().has(home))
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_RESTRICTS | Guarantees::NO_VETOES
    }
}
