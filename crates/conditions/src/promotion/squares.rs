//! Where a side's pawns promote, and whether they may.

use crate::prelude::*;
use crate::squares::SquareList;

const SQUARES: [Spelling; 2] = [
    ["WhitePromSquares", "UWFeldWeiss", "BlancCasePromotion"],
    ["BlackPromSquares", "UWFeldSchwarz", "NoirCasePromotion"],
];
const NONE: [Spelling; 2] = [
    ["NoWhitePromotion", "OhneWeissUW", "SansBlancPromotion"],
    ["NoBlackPromotion", "OhneSchwarzUW", "SansNoirPromotion"],
];
const OPTIONS: &str = "The squares, such as `a4b4`.";

pub(crate) const KEYWORDS: &[Keyword] = &[
    Keyword::new(
        SQUARES[0],
        "White's pawns promote on the squares listed, and only there.",
        |words| Ok(Condition::new(PromotionSquares(Side::White, SquareList::read(words)?))),
    )
    .taking(OPTIONS, &["b4c4d5e5f6g6a8"]),
    Keyword::new(
        SQUARES[1],
        "Black's pawns promote on the squares listed, and only there.",
        |words| Ok(Condition::new(PromotionSquares(Side::Black, SquareList::read(words)?))),
    )
    .taking(OPTIONS, &["b5c5d4e4f3g3a1"]),
    Keyword::new(
        NONE[0],
        "No white pawn may move to, or be reborn on, a square where it would promote. Checks are normal.",
        |_| Ok(Condition::new(NoPromotion(Side::White))),
    ),
    Keyword::new(
        NONE[1],
        "No black pawn may move to, or be reborn on, a square where it would promote. Checks are normal.",
        |_| Ok(Condition::new(NoPromotion(Side::Black))),
    ),
];

#[derive(Debug, PartialEq)]
struct PromotionSquares(Side, SquareList);

impl Rule for PromotionSquares {
    fn text(&self, language: Language) -> String {
        self.1.after(spelt(&SQUARES[self.0], language))
    }

    fn merged(&self, later: &Self) -> Option<Self> {
        (self.0 == later.0).then(|| Self(self.0, self.1.joined(&later.1)))
    }

    fn explanation(&self) -> Option<String> {
        Some(format!(
            "The pawns of {} promote on these squares, and only there: {}.",
            self.0,
            self.1.in_words()
        ))
    }

    fn markings(&self, _: Size) -> Vec<Marking> {
        self.1.marked('P')
    }

    fn precedence(&self) -> Precedence {
        Precedence::First
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        rules.promotion_squares[self.0] = Some(self.1.on_board(rules)?);
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_CONFIGURES
    }
}

#[derive(Debug, PartialEq)]
struct NoPromotion(Side);

impl Rule for NoPromotion {
    fn text(&self, language: Language) -> String {
        spelt(&NONE[self.0], language).into()
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let bound = self.0;
        // Only the move shows this, since another rule may take a pawn to its promotion.
        rules.legal(move |state, turn| {
            let is_barred = |entry: &Entry| {
                matches!(entry, Entry::Replace { before, cause: Cause::Promotion, .. }
                    if before.acts_for(turn.side) == bound)
            };
            turn.is_trial
                || !(turn.promoted && turn.side == bound || state.effects().iter().any(is_barred))
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_RESTRICTS | Guarantees::ATTACKS_ARE_CHECKS
    }
}
