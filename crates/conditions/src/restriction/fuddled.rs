//! Fuddled men: no unit makes two of its side's moves in a row.

use crate::prelude::*;
use crate::tracking::{follow, follow_remembered};

const FUDDLED: Spelling = ["FuddledMen"; 3];

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    FUDDLED,
    "A unit that made its side's last move can neither move nor give check.",
    |_| Ok(Condition::new(Fuddled)),
)];

#[derive(Debug, PartialEq)]
struct Fuddled;

impl Rule for Fuddled {
    fn text(&self, language: Language) -> String {
        spelt(&FUDDLED, language).into()
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let resting = Side::BOTH.map(|_| rules.memory([0]));
        rules.may_move(move |state, side, square| !state.recall_squares(resting[side]).has(square));
        rules.permits(move |state, side, it| {
            it.form != Form::Castling || !state.recall_squares(resting[side]).has(it.extra[0])
        });
        let let_rest = move |state: &mut State<'_, S>, turn: &mut Turn| {
            let Candidate { from, form, extra, .. } = turn.candidate;
            let partner = (form == Form::Castling).then_some(extra[0]);
            let moved = partner.into_iter().chain([from]).filter_map(|at| follow(state, turn, at));
            state.remember_squares(resting[turn.side], S::from_squares(moved));
            true
        };
        // Once for the effects that ask whether the unit checks, and again after those that shift it.
        rules.effect(Stage::Mover, let_rest);
        rules.effect(Stage::Settled, move |state, turn| {
            follow_remembered(state, turn, resting[!turn.side]);
            let_rest(state, turn)
        });
        rules.on_skip(move |state, side, reason| {
            if reason != Skip::Series {
                state.remember(resting[side], 0);
            }
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_RESTRICTS | Guarantees::NO_VETOES
    }
}
