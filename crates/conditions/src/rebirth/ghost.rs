//! Ghost chess and Haunted chess: a captured unit waits under its square until that is empty.

use super::buried::BuriedUnits;
use crate::attributes::UNCAPTURABLE;
use crate::prelude::*;

const GHOST: Spelling = ["GhostChess", "Geisterschach", "EchecsGhost"];
const HAUNTED: Spelling = ["HauntedChess", "Spukschach", "EchecsHantes"];

pub(crate) const RETURNS_IN_PLACE: Property =
    Property::new("brings a unit back where it was captured");

pub(crate) const KEYWORDS: &[Keyword] = &[
    Keyword::new(
        GHOST,
        "A captured unit returns, uncapturable, as soon as the square of its capture is empty.",
        |_| Ok(Condition::new(Ghosts { uncapturable: true })),
    ),
    Keyword::new(
        HAUNTED,
        "A captured unit returns as soon as the square of its capture is empty.",
        |_| Ok(Condition::new(Ghosts { uncapturable: false })),
    ),
];

#[derive(Clone, Copy, Debug, PartialEq)]
struct Ghosts {
    uncapturable: bool,
}

impl Rule for Ghosts {
    fn text(&self, language: Language) -> String {
        spelt(if self.uncapturable { &GHOST } else { &HAUNTED }, language).into()
    }

    fn properties(&self) -> Vec<Property> {
        vec![Property::RETURNS_VICTIMS, RETURNS_IN_PLACE]
    }

    fn conflicts(&self) -> Vec<Property> {
        vec![Property::RETURNS_VICTIMS, Property::DISPLACES_CAPTURERS]
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let buried = BuriedUnits::new(rules)?;
        let uncapturable = self.uncapturable.then(|| rules.attribute(UNCAPTURABLE));
        rules.effect(Stage::Transformation, move |state, turn| {
            let victim = turn.victim.filter(|victim| !victim.is_royal());
            let ghost = victim.map(|unit| uncapturable.map_or(unit, |flag| unit.with(flag)));
            ghost.is_none_or(|ghost| buried.bury(state, turn.candidate.victim, ghost)) && {
                buried.release(state);
                true
            }
        });
        let haunted =
            move |state: &State<'_, S>| S::from_squares(buried.entries(state).map(|it| it.0));
        rules.unsettled(move |state, _| {
            (haunted(state) & (state.royals() | !state.occupied())).any()
        });
        rules.unsettled_units(move |state, _| haunted(state));
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        // The victim stays under its capturer for now.
        Guarantees::ONLY_CHANGES_MOVERS
            | Guarantees::PLAIN_QUIET_MOVES
            | Guarantees::MOVERS_KEEP_KIND
            | Guarantees::NO_NEW_ATTACKERS
    }
}
