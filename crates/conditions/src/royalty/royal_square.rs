//! Royal squares: a side has no king, and is in check if a square is attacked.

use super::UNSEATS_KINGS;
use crate::prelude::*;

pub(crate) const REPLACES_KING: Property = Property::new("has a square for a king");

const NAMES: [Spelling; 2] = [
    ["WhiteRoyalSquare", "WeissesKoeniglichesFeld", "BlancCaseRoyal"],
    ["BlackRoyalSquare", "SchwarzesKoeniglichesFeld", "NoirCaseRoyal"],
];

pub(crate) const KEYWORDS: &[Keyword] = &[
    Keyword::new(
        NAMES[0],
        "White has no king, and is in check if Black attacks the royal square, whatever stands there.",
        |words| RoyalSquare::read(Side::White, words),
    )
    .taking("The square.", &["e2"]),
    Keyword::new(
        NAMES[1],
        "Black has no king, and is in check if White attacks the royal square, whatever stands there.",
        |words| RoyalSquare::read(Side::Black, words),
    )
    .taking("The square.", &["e7"]),
];

#[derive(Clone, Copy, Debug, PartialEq)]
struct RoyalSquare {
    side: Side,
    square: Square,
}

impl RoyalSquare {
    fn read(side: Side, words: &mut Words<'_>) -> Result<Condition, Fault> {
        match words.squares()?[..] {
            [square] => Ok(Condition::new(Self { side, square })),
            _ => Err(words.fault("a side has only one royal square")),
        }
    }
}

impl Rule for RoyalSquare {
    fn text(&self, language: Language) -> String {
        format!("{} {}", spelt(&NAMES[self.side], language), self.square)
    }

    fn markings(&self, _: Size) -> Vec<Marking> {
        vec![Marking::Special(self.square, if self.side == Side::White { 'K' } else { 'k' })]
    }

    fn merged(&self, later: &Self) -> Option<Self> {
        (self.side == later.side).then_some(*later)
    }

    fn properties(&self) -> Vec<Property> {
        vec![REPLACES_KING]
    }

    fn conflicts(&self) -> Vec<Property> {
        vec![UNSEATS_KINGS, crate::check::anti_kings::INVERTS_CHECK]
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let (owner, square) = (self.side, rules.sq(self.square)?);
        if let Some(king) = rules.units().find(|it| it.is_royal() && it.colour.belongs_to(owner)) {
            return Err(Error::Undefined(format!(
                "{} is not defined with a {king}",
                NAMES[owner][0]
            )));
        }
        // It has no moves, so that it lends nothing and observes nothing.
        let dummy = Catalogue::new().get("dummy").expect("a piece of the catalogue");
        let king = PackedUnit::new(rules.kind(&dummy), owner.into()).with(Flag::ROYAL);
        rules.checks_elsewhere(move |state, side, attacker| {
            if side != owner {
                return S::EMPTY;
            }
            // Other rules may look at the victim of a capture, or play it.
            state.begin();
            if !state.occupied().has(square) {
                state.add(square, king, Cause::Condition);
            }
            let attackers = state.observers(attacker, square, Sight::Check);
            state.undo();
            attackers
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ORTHODOX_ENDINGS
            | Guarantees::ORTHODOX_MOVES
            | Guarantees::PLAIN_EFFECTS
            | Guarantees::NO_VETOES
    }
}
