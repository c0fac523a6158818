//! Chameleons, which change kind after each move: single units, or all of them.

use crate::cycle::{Cycle, Successors, in_words};
use crate::declarations::{MOVES, declare_changes, declare_flagged_promotions};
use crate::prelude::*;

const CHESS: Spelling = ["ChameleonChess", "ChamaeleonSchach", "EchecsCameleon"];
const SEQUENCE: Spelling = ["ChameleonSequence", "Chamaeleonsequenz", "CameleonSequence"];
const CYCLES: Property = Property::new("takes units round a cycle already");
const OPTIONS: &str = "Piece codes, such as `S Q R B S`, give another cycle.";

pub(crate) const KEYWORDS: &[Keyword] = &[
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

impl Rule for Chameleons {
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

    fn conflicts(&self) -> Vec<Property> {
        self.all_units.then_some(CYCLES).into_iter().collect()
    }

    fn explanation(&self) -> Option<String> {
        let who = if self.all_units { "unit" } else { "chameleon" };
        let cycle = in_words(self.cycle.as_ref());
        Some(format!("After each move a {who} turns into the next piece of the cycle {cycle}."))
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        if !self.all_units {
            return Ok(());
        }
        let successors = Successors::chameleon(rules, self.cycle.as_ref());
        successors.declare(rules, Occasion::QuietMove);
        successors.declare(rules, Occasion::Capture);
        change_movers(rules, successors, |_| true);
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        if self.all_units { Guarantees::ONLY_CHANGES_MOVERS } else { Guarantees::ONLY_CONFIGURES }
    }
}

/// The attribute. Where there are chameleons, pawns may promote to them.
pub(crate) struct Chameleon;

impl AttributeRule for Chameleon {
    const KEYWORD: Spelling = ["Chameleon", "Chamaeleon", "Cameleon"];
    const PREFIX: Spelling = ["c"; 3];
    const DESCRIPTION: &'static str = "After each move turns into the next piece of a cycle: knight, bishop, rook, queen, unless ChameleonSequence gives another.";
    const PRINTED_AT: u16 = 200;
    const PROPERTIES: &'static [Property] = &[CYCLES, Property::COMES_WITH_PROMOTION];

    fn install<S: SquareSet>(rules: &mut Builder<S>, flag: Flag) -> Result<(), Error> {
        let cycle = rules.settings::<Chameleons>().find_map(|given| given.cycle.clone());
        let successors = Successors::chameleon(rules, cycle.as_ref());
        change_movers(rules, successors, move |unit| unit.has(flag));
        declare_changes(rules, MOVES, move |_, _, unit, _| {
            successors.of(unit.kind()).filter(|_| unit.has(flag)).map(|it| unit.with_kind(it))
        });
        declare_flagged_promotions(rules, flag);
        rules.after_promotion(move |state, square, turn| {
            let unit = state.unit_on(square);
            let is_offered = !unit.has(flag) && successors.of(unit.kind()).is_some();
            if is_offered && turn.choose(2) == 1 {
                state.replace(square, unit.with(flag), Cause::Promotion);
            }
        });
        Ok(())
    }

    fn preserves() -> Guarantees {
        Guarantees::ONLY_CHANGES_MOVERS
    }
}

fn change_movers<S: SquareSet>(
    rules: &mut Builder<S>,
    successors: Successors,
    is_chameleon: impl Fn(PackedUnit) -> bool + Send + Sync + 'static,
) {
    // Before a pawn promotes, and before a capturer takes its victim's kind.
    rules.effect(Stage::Arrival, move |state, turn| {
        if let Some(square) = turn.arrival.filter(|_| is_chameleon(turn.mover)) {
            successors.advance(state, square, Cause::Condition);
        }
        true
    });
}
