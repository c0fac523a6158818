//! Tibet: a unit that captures another kind of piece goes over to its victim's side.

use super::{declare_change, recolour, reversed};
use crate::prelude::*;

const TIBET: Spelling = ["Tibet", "TibetSchach", "Tibet"];
const DOUBLE_TIBET: Spelling = ["DoubleTibet", "DoppeltibetSchach", "DoubleTibet"];
const OF_BLACK: &str =
    "A black unit that captures a piece of another kind turns white, unless it is royal.";
const OF_BOTH: &str =
    "A unit that captures a piece of another kind changes colour, unless it is royal.";

pub(crate) const KEYWORDS: &[Keyword] = &[
    Keyword::new(TIBET, OF_BLACK, |_| Ok(Condition::new(Tibet { is_double: false }))),
    Keyword::new(DOUBLE_TIBET, OF_BOTH, |_| Ok(Condition::new(Tibet { is_double: true }))),
];

#[derive(Debug, PartialEq)]
struct Tibet {
    is_double: bool,
}

impl Rule for Tibet {
    fn text(&self, language: Language) -> String {
        spelt(if self.is_double { &DOUBLE_TIBET } else { &TIBET }, language).into()
    }

    fn merged(&self, later: &Self) -> Option<Self> {
        Some(Self { is_double: self.is_double || later.is_double })
    }

    fn explanation(&self) -> Option<String> {
        Some(if self.is_double { OF_BOTH } else { OF_BLACK }.into())
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let is_double = self.is_double;
        rules.effect(Stage::Mover, move |state, turn| {
            let victim = turn.victim.filter(|_| is_double || turn.side == Side::Black);
            if let Some((square, victim)) = turn.arrival.zip(victim)
                && capturer(state, square).kind() != victim.kind()
                && !state.neutrals().has(square)
            {
                recolour(state, square, (!turn.side).into(), Cause::Condition);
            }
            true
        });
        declare_change(rules, |unit, _| reversed(unit));
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_CHANGES_MOVERS
            | Guarantees::MOVERS_KEEP_KIND
            | Guarantees::NO_NEW_ATTACKERS
            | Guarantees::PLAIN_QUIET_MOVES
    }
}

/// The unit on `square` as it was before any rebirth as another kind.
fn capturer<S: SquareSet>(state: &State<'_, S>, square: Sq) -> PackedUnit {
    let before = state.effects().iter().find_map(|entry| match *entry {
        Entry::Remove { unit, cause: Cause::Rebirth, .. } => Some(unit),
        _ => None,
    });
    before.unwrap_or(state.unit_on(square))
}
