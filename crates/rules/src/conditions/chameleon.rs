//! Chameleons, which change kind after each move: single units, or all of them.

use super::circe::Circe;
use super::cycle::{Cycle, Successors};
use super::prelude::*;

const CHESS: Spelling = ["ChameleonChess", "ChamaeleonSchach", "EchecsCameleon"];
const SEQUENCE: Spelling = ["ChameleonSequence", "Chamaeleonsequenz", "CameleonSequence"];
const OPTIONS: &str = "Piece codes, such as `S Q R B S`, give another cycle.";

pub(super) const KEYWORDS: &[Keyword] = &[
    Keyword::new(
        CHESS,
        "After each move a knight turns into a bishop, a bishop into a rook, a rook into a queen \
         and a queen into a knight.",
        |words| Ok(Condition::new(Chameleons { all_units: true, cycle: Cycle::read(words)? })),
    )
    .taking(OPTIONS, &["", "S Q R B S"]),
    Keyword::new(SEQUENCE, "Sets the cycle of the units that are chameleons.", |words| {
        Ok(Condition::new(Chameleons { all_units: false, cycle: Cycle::read(words)? }))
    })
    .taking(OPTIONS, &["S Q R B S"]),
];

#[derive(Debug, PartialEq)]
struct Chameleons {
    all_units: bool,
    cycle: Option<Cycle>,
}

impl Recipe for Chameleons {
    fn text(&self, language: Language) -> String {
        let (chess, sequence) = (spelt(&CHESS, language), spelt(&SEQUENCE, language));
        match (self.all_units, self.cycle.as_ref().map(|cycle| cycle.text(language))) {
            (true, None) => chess.into(),
            (false, None) => sequence.into(),
            (true, Some(cycle)) => format!("{chess} {cycle}\n{sequence} {cycle}"),
            (false, Some(cycle)) => format!("{sequence} {cycle}"),
        }
    }

    fn merged(&self, later: &Self) -> Option<Self> {
        let cycle = later.cycle.clone().or_else(|| self.cycle.clone());
        Some(Self { all_units: self.all_units || later.all_units, cycle })
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        if !self.all_units {
            return Ok(());
        }
        if rules.units().any(|unit| unit.has(Attribute::Chameleon)) {
            return Err(Error::Undefined(
                "ChameleonChess is not defined with units that are chameleons already".into(),
            ));
        }
        let successors = Successors::chameleon(rules, self.cycle.as_ref());
        change_movers(rules, successors, |_| true);
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        if self.all_units { Guarantees::ONLY_CHANGES_MOVERS } else { Guarantees::ALL }
    }
}

/// The rule of [`Attribute::Chameleon`]. Where there are chameleons, pawns may promote to them.
pub(crate) fn install_attribute<S: SquareSet>(rules: &mut Builder<S>) -> Guarantees {
    let cycle = rules.conditions::<Chameleons>().find_map(|given| given.cycle.clone());
    let successors = Successors::chameleon(rules, cycle.as_ref());
    change_movers(rules, successors, |man| man.has(Attribute::Chameleon));
    let has_anticirce = rules.conditions::<Circe>().any(Circe::is_anti);
    rules.after_promotion(move |state, square, turn| {
        let man = state.man(square);
        // The choice is made where the pawn promotes, so one that is about to be reborn has none.
        let is_leaving = has_anticirce && turn.victim.is_some() && square == turn.candidate.to;
        let is_offered =
            !man.has(Attribute::Chameleon) && successors.of(man.kind()).is_some() && !is_leaving;
        if is_offered && turn.choose(2) == 1 {
            state.replace(square, man.with(Attribute::Chameleon), Cause::Promotion);
        }
    });
    Guarantees::ONLY_CHANGES_MOVERS
}

fn change_movers<S: SquareSet>(
    rules: &mut Builder<S>,
    successors: Successors,
    is_chameleon: impl Fn(Man) -> bool + Send + Sync + 'static,
) {
    rules.effect(Stage::MoverCycle, move |state, turn| {
        if let Some(square) = turn.arrival.filter(|_| is_chameleon(turn.mover) && !turn.promoted) {
            successors.advance(state, square, Cause::Condition);
        }
        true
    });
}
