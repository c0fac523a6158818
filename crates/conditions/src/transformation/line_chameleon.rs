//! Line chameleon chess: a piece turns into the one whose file it arrives on.

use crate::declarations::{MOVES, declare_changes};
use crate::prelude::*;

const LINE_CHAMELEON: Spelling =
    ["LineChameleonChess", "LinienChamaeleonSchach", "EchecsCameleonLigne"];

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    LINE_CHAMELEON,
    "A queen, rook, bishop or knight that moves turns into the piece that starts the game on its \
     new file. On the king's file, and in castling, it stays as it is.",
    |_| Ok(Condition::new(LineChameleon)),
)];

#[derive(Debug, PartialEq)]
struct LineChameleon;

impl Rule for LineChameleon {
    fn text(&self, language: Language) -> String {
        spelt(&LINE_CHAMELEON, language).into()
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        use Standard::{Bishop, Knight, Queen, Rook};
        rules.require_chessboard(LINE_CHAMELEON[0])?;
        let [rook, knight, bishop, queen] =
            [Rook, Knight, Bishop, Queen].map(|place| Some(rules.standard_kind(place)));
        let by_file = [rook, knight, bishop, queen, None, bishop, knight, rook];
        rules.effect(Stage::Promotion, move |state, turn| {
            if let Some(square) = turn.arrival
                && let Some(kind) = by_file[usize::from(state.rules.square(square).file())]
            {
                let unit = state.unit_on(square);
                if unit.kind() != kind && by_file.contains(&Some(unit.kind())) {
                    state.replace(square, unit.with_kind(kind), Cause::Condition);
                }
            }
            true
        });
        declare_changes(rules, MOVES, move |rules, _, unit, at| {
            let kind = by_file[usize::from(rules.square(at).file())];
            kind.filter(|_| by_file.contains(&Some(unit.kind()))).map(|kind| unit.with_kind(kind))
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_CHANGES_MOVERS
    }
}
