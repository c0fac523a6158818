//! Disparate: a move cannot be answered by the same kind of piece.

use super::prelude::*;

const DISPARATE: Spelling = ["Disparate"; 3];

pub(super) const KEYWORDS: &[Keyword] = &[Keyword::new(
    DISPARATE,
    "No unit may move, or take the king, just after an enemy of its own kind has moved.",
    |_| Ok(Condition::new(Disparate)),
)];

#[derive(Debug, PartialEq)]
struct Disparate;

impl Recipe for Disparate {
    fn text(&self, language: Language) -> String {
        spelt(&DISPARATE, language).into()
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let last = rules.memory([0]);
        rules.effect(Stage::Arrival, move |state, turn| {
            let has_moved = turn.candidate.form != Form::Swap;
            state.remember(last, if has_moved { note(turn.side, turn.mover) } else { 0 });
            true
        });
        rules.on_skip(move |state, _, _| state.remember(last, 0));
        rules.may_move(move |state, side, square| {
            state.recall(last) != note(!side, state.man(square))
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_RESTRICTS
    }
}

/// A side and a kind, as a number that is not 0.
#[inline]
fn note(side: Side, man: Man) -> u32 {
    1 + side as u32 + 2 * man.kind().index() as u32
}
