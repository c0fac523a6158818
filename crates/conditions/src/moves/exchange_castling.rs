//! Exchange castling: once in the play, an officer changes places with its king.

use crate::prelude::*;

const EXCHANGE_CASTLING: Spelling = ["ExchangeCastling", "PlatzwechselRochade", "EchangeRoque"];

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    EXCHANGE_CASTLING,
    "Instead of castling, each side may once let any of its units but a pawn change places with \
     its king, even out of check.",
    |_| Ok(Condition::new(ExchangeCastling)),
)];

#[derive(Debug, PartialEq)]
struct ExchangeCastling;

impl Rule for ExchangeCastling {
    fn text(&self, language: Language) -> String {
        spelt(&EXCHANGE_CASTLING, language).into()
    }

    fn conflicts(&self) -> Vec<Property> {
        vec![super::CHANGES_CASTLING]
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let is_spent = Side::BOTH.map(|_| rules.memory([0]));
        rules.permits(|_, _, candidate| candidate.form != Form::Castling);
        rules.extra_moves(move |state, side, square, list| {
            let (unit, kings) = (state.unit_on(square), kings(state, side));
            if state.recall(is_spent[side]) == 0
                && !kings.has(square)
                && !state.rules.is_pawn(unit.kind())
            {
                let kings = kings.filter(|at| {
                    state.rules.place_of(state.unit_on(at).kind()) == Some(Standard::King)
                });
                list.extend(
                    kings.iter().map(|at| Candidate::new(Form::Swap, unit.kind(), square, at)),
                );
            }
        });
        rules.effect(Stage::Departure, move |state, turn| {
            let Candidate { form, from, to, .. } = turn.candidate;
            let is_king = |square| kings(state, turn.side).has(square);
            if form == Form::Swap && is_king(to) && !is_king(from) {
                state.remember(is_spent[turn.side], 1);
            }
            true
        });
        rules.possible_moves(|rules, journey, side, unit, _| match journey {
            Journey::Quiet if !unit.is_royal() && !rules.is_pawn(unit.kind()) => rules.squares,
            Journey::Partner
                if (unit.is_royal() || rules.piece(unit.kind()).is_king())
                    && unit.belongs_to(side) =>
            {
                rules.squares
            }
            _ => S::EMPTY,
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ORTHODOX_CHECKS
            | Guarantees::ORTHODOX_ENDINGS
            | Guarantees::PLAIN_EFFECTS
            | Guarantees::NO_NEW_VICTIMS
            | Guarantees::OWN_POWERS
            | Guarantees::NO_VETOES
    }
}

/// The royal unit of `side`, or its kings where none is royal.
fn kings<S: SquareSet>(state: &State<'_, S>, side: Side) -> S {
    match state.king(side) {
        Some(king) => S::of(king),
        None => state.units(side).filter(|square| state.is_ordinary_king(square)),
    }
}
