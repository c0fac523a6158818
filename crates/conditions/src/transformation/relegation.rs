//! Relegation chess: promotion in reverse.

use crate::declarations::{MOVES, declare_changes};
use crate::prelude::*;

const RELEGATION: Spelling = ["RelegationChess", "Degradierung", "Degradierung"];

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    RELEGATION,
    "A piece that moves to its side's second rank turns into a pawn, unless it is royal.",
    |_| Ok(Condition::new(Relegation)),
)];

#[derive(Debug, PartialEq)]
struct Relegation;

impl Rule for Relegation {
    fn text(&self, language: Language) -> String {
        spelt(&RELEGATION, language).into()
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let pawn = rules.kind(&Piece::PAWN);
        rules.effect(Stage::Transformation, move |state, turn| {
            if let Some(square) =
                turn.arrival.filter(|&at| state.rules.rank_for(turn.side, at) == 1)
            {
                let unit = state.unit_on(square);
                if !turn.mover.is_royal() && !state.rules.is_pawn(unit.kind()) {
                    state.replace(square, unit.with_kind(pawn), Cause::Condition);
                }
            }
            true
        });
        declare_changes(rules, MOVES, move |rules, side, unit, at| {
            (!unit.is_royal() && rules.rank_for(side, at) == 1).then(|| unit.with_kind(pawn))
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_CHANGES_MOVERS
    }
}
