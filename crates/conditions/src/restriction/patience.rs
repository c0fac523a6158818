//! Patience chess: a square that was vacated stays empty for two half-moves.

use crate::prelude::*;

const PATCH: Spelling = ["PatCh"; 3];
const PATIENCE_CHESS: Spelling = ["PatienceChess", "PatienceSchach", "EchecsPatience"];

pub(crate) const KEYWORDS: &[Keyword] = &[
    Keyword::new(
        PATCH,
        "No move may leave a unit on a square that a moving unit vacated in the two half-moves \
         before. Checks are normal.",
        |_| Ok(Condition::new(Patience)),
    ),
    Keyword::new(
        PATIENCE_CHESS,
        "Refused, since Popeye takes the word and ignores it. See `PatCh`.",
        |words| {
            Err(words
                .fault("PatienceChess does nothing in Popeye; for patience chess, write `PatCh`"))
        },
    )
    .taking("", &[]),
];

#[derive(Debug, PartialEq)]
struct Patience;

impl Rule for Patience {
    fn text(&self, language: Language) -> String {
        spelt(&PATCH, language).into()
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        // What the last half-move vacated, then the one before: two squares each.
        let vacated = rules.memory([0; 2]);
        rules.effect(Stage::Settled, move |state, turn| {
            let is_allowed = turn.is_trial || (barred(state, vacated) & state.occupied()).none();
            let Candidate { from, form, extra, .. } = turn.candidate;
            let partner = if form == Form::Castling { extra[0] } else { from };
            let left = S::from_squares([from, partner]) & !state.occupied();
            advance(state, vacated, left);
            is_allowed
        });
        rules.on_skip(move |state, _, _| advance(state, vacated, S::EMPTY));
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_RESTRICTS | Guarantees::ATTACKS_ARE_CHECKS
    }
}

fn barred<S: SquareSet>(state: &State<'_, S>, vacated: Slot) -> S {
    state.recall_squares(vacated) | state.recall_squares(vacated.plus(1))
}

fn advance<S: SquareSet>(state: &mut State<'_, S>, vacated: Slot, left: S) {
    state.remember(vacated.plus(1), state.recall(vacated));
    state.remember_squares(vacated, left);
}
