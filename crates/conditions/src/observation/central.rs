//! Central chess: a unit acts only while a chain of observers joins it to its king.

use crate::prelude::*;

const CENTRAL: Spelling = ["CentralChess", "ZentralSchach", "EchecsCentral"];

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    CENTRAL,
    "A unit can move and check only while its king observes it, or a unit that could itself move so.",
    |_| Ok(Condition::new(Central)),
)];

#[derive(Debug, PartialEq)]
struct Central;

impl Rule for Central {
    fn text(&self, language: Language) -> String {
        spelt(&CENTRAL, language).into()
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        // Set while the chain is sought. No unit is bound by this rule meanwhile, so the search ends.
        let is_asked = rules.memory([0]);
        rules.may_move(move |state, side, square| {
            state.recall(is_asked) != 0
                || state.supposing(is_asked, 1, |state| is_joined(state, side, square))
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_RESTRICTS | Guarantees::NO_VETOES
    }
}

fn is_joined<S: SquareSet>(state: &mut State<'_, S>, side: Side, square: Sq) -> bool {
    let (mut seen, mut latest) = (S::EMPTY, S::of(square));
    while latest.any() && (latest & state.royals()).none() {
        seen |= latest;
        let observers = latest.iter().map(|at| state.observers(side, at, Sight::Threat));
        latest = observers.fold(S::EMPTY, |all, more| all | more) & !seen;
    }
    latest.any()
}
