//! Football chess: a unit may be substituted on the edge files.

use crate::cycle::{read_pieces, with_codes};
use crate::declarations::{MOVES, declare_changes};
use crate::prelude::*;
use crate::wording::names;

const FOOTBALL: Spelling = ["Football", "Fussball", "Football"];

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    FOOTBALL,
    "A unit that moves to the first or the last file may turn into one of the given pieces, unless \
     it is royal.",
    |words| {
        let mut substitutes = read_pieces(words)?;
        substitutes.retain(|piece| !piece.is_king());
        if substitutes.is_empty() {
            return Err(words.fault("no unit can turn into a king"));
        }
        Ok(Condition::new(Football { substitutes }))
    },
)
.taking("Piece codes, such as `R S`.", &["R S", "Q G"])];

#[derive(Debug, PartialEq)]
struct Football {
    substitutes: Vec<Piece>,
}

impl Rule for Football {
    fn text(&self, language: Language) -> String {
        with_codes(spelt(&FOOTBALL, language), &self.substitutes, language)
    }

    fn merged(&self, later: &Self) -> Option<Self> {
        Some(Self { substitutes: later.substitutes.clone() })
    }

    fn explanation(&self) -> Option<String> {
        Some(format!(
            "A unit that moves to the first or the last file may turn into one of these, unless it is royal: {}.",
            names(&self.substitutes)
        ))
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let substitutes: Vec<_> = self.substitutes.iter().map(|piece| rules.kind(piece)).collect();
        let edges = [0, rules.setup.board.size().width() - 1];
        let possible = substitutes.clone();
        declare_changes(rules, MOVES, move |rules, _, unit, at| {
            let applies = !unit.is_royal() && edges.contains(&rules.square(at).file());
            Vec::from_iter(possible.iter().filter(|_| applies).map(|&kind| unit.with_kind(kind)))
        });
        rules.effect(Stage::Promotion, move |state, turn| {
            if let Some(square) = turn.arrival.filter(|_| !turn.mover.is_royal())
                && edges.contains(&state.rules.square(square).file())
            {
                let unit = state.unit_on(square);
                let mut others = substitutes.iter().filter(|&&kind| kind != unit.kind());
                let choice = turn.choose(others.clone().count() + 1);
                if let Some(&kind) = choice.checked_sub(1).and_then(|nth| others.nth(nth)) {
                    state.replace(square, unit.with_kind(kind), Cause::Energy);
                }
            }
            true
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_CHANGES_MOVERS
    }
}
