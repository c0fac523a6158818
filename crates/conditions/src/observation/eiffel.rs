//! Eiffel chess and Leffie: Madrasi and Isardam, where each kind acts on the next stronger one.

use super::madrasi::is_attacked_as;
use crate::prelude::*;

const EIFFEL: Spelling = ["EiffelChess", "EiffelSchach", "EchecsEiffel"];
const LEFFIE: Spelling = ["Leffie"; 3];

pub(crate) const KEYWORDS: &[Keyword] = &[
    Keyword::new(
        EIFFEL,
        "A pawn paralyses each enemy knight that it attacks, a knight bishops, a bishop rooks, a \
         rook queens and a queen pawns. They can then neither move nor check.",
        |_| Ok(Condition::new(Eiffel { forbids: false })),
    ),
    Keyword::new(
        LEFFIE,
        "A move, even the capture of a king, is illegal if it leaves a pawn attacking an enemy \
         knight, a knight a bishop, a bishop a rook, a rook a queen or a queen a pawn.",
        |_| Ok(Condition::new(Eiffel { forbids: true })),
    ),
];

#[derive(Debug, PartialEq)]
struct Eiffel {
    /// Whether a paralysis may not arise.
    forbids: bool,
}

impl Rule for Eiffel {
    fn text(&self, language: Language) -> String {
        spelt(if self.forbids { &LEFFIE } else { &EIFFEL }, language).into()
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let pieces = [Piece::PAWN, Piece::KNIGHT, Piece::BISHOP, Piece::ROOK, Piece::QUEEN];
        let ranks = Ranks(pieces.map(|piece| rules.kind(&piece)));
        if !self.forbids {
            rules.may_act(move |state, side, square| !ranks.is_paralysed(state, side, square));
            return Ok(());
        }
        rules.legal(move |state, turn| {
            let mut has_paralysis =
                |side| state.units(side).iter().any(|at| ranks.is_paralysed(state, side, at));
            turn.is_crossing() || !(has_paralysis(Side::White) || has_paralysis(Side::Black))
        });
        // The trial asks only for geometry, so it ends.
        rules.threatens(|state, side, capture| state.trial(side, capture, &mut |_, _| true));
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_RESTRICTS | Guarantees::NO_VETOES.when(!self.forbids)
    }
}

/// The kinds in the order in which each acts on the next, and the last on the first.
#[derive(Clone, Copy)]
struct Ranks([Kind; 5]);

impl Ranks {
    fn is_paralysed<S: SquareSet>(self, state: &mut State<'_, S>, side: Side, square: Sq) -> bool {
        let rank = self.0.iter().position(|&kind| kind == state.unit_on(square).kind());
        rank.is_some_and(|rank| is_attacked_as(state, side, square, self.0[(rank + 4) % 5]))
    }
}
