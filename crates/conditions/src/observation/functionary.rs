//! Functionary chess: a unit acts only while it is attacked.

use crate::attributes::{self, make_implicit};
use crate::prelude::*;

const FUNCTIONARY: Spelling = ["FunctionaryChess", "BeamtenSchach", "EchecsFonctionnaire"];

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    FUNCTIONARY,
    "A unit, even a king, can move and check only while an enemy attacks it. An attack en passant \
     counts until the next move is played, in a series too.",
    |_| Ok(Condition::new(Functionary)),
)];

#[derive(Debug, PartialEq)]
struct Functionary;

impl Rule for Functionary {
    fn text(&self, language: Language) -> String {
        spelt(&FUNCTIONARY, language).into()
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        make_implicit(rules, attributes::FUNCTIONARY);
        rules.may_move(|state, side, square| state.is_observed(!side, square, Sight::Active));
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_RESTRICTS | Guarantees::NO_VETOES
    }
}
