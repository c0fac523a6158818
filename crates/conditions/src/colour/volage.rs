//! Volage units, which change colour when they go from a light square to a dark one, or back.

use super::{declare_change, reversed};
use crate::attributes::make_implicit;
use crate::declarations::declare_changes;
use crate::prelude::*;
use crate::rebirth::ghost::RETURNS_IN_PLACE;

const VOLAGE: Spelling = ["Volage"; 3];
const HYPERVOLAGE: Spelling = ["Hypervolage"; 3];
const ONCE: &str = "A unit changes colour the first time that it moves to, or is reborn on, a square \
    of the other colour, unless it is royal.";
const ALWAYS: &str = "A unit changes colour whenever it moves to, or is reborn on, a square of the \
    other colour, unless it is royal.";
const PRESERVED: Guarantees = Guarantees::ONLY_CHANGES_MOVERS.and(Guarantees::MOVERS_KEEP_KIND);

pub(crate) const KEYWORDS: &[Keyword] = &[
    Keyword::new(VOLAGE, ONCE, |_| Ok(Condition::new(Volage { is_hyper: false }))),
    Keyword::new(HYPERVOLAGE, ALWAYS, |_| Ok(Condition::new(Volage { is_hyper: true }))),
];

#[derive(Debug, PartialEq)]
struct Volage {
    is_hyper: bool,
}

impl Rule for Volage {
    fn text(&self, language: Language) -> String {
        spelt(if self.is_hyper { &HYPERVOLAGE } else { &VOLAGE }, language).into()
    }

    fn merged(&self, later: &Self) -> Option<Self> {
        Some(Self { is_hyper: self.is_hyper || later.is_hyper })
    }

    fn explanation(&self) -> Option<String> {
        Some(if self.is_hyper { ALWAYS } else { ONCE }.into())
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        make_implicit(rules, Attribute::of::<VolageUnit>());
        let who = if self.is_hyper { Who::All } else { Who::Without(rules.flag()) };
        install(rules, who);
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        PRESERVED
    }
}

/// The attribute.
pub(crate) struct VolageUnit;

impl AttributeRule for VolageUnit {
    const KEYWORD: Spelling = VOLAGE;
    const PREFIX: Spelling = ["v"; 3];
    const DESCRIPTION: &'static str = "Changes colour, once, when it moves to or is reborn on a square of the other colour, unless it is royal.";
    const PRINTED_AT: u16 = 230;

    fn install<S: SquareSet>(rules: &mut Builder<S>, flag: Flag) -> Result<(), Error> {
        install(rules, Who::With(flag));
        Ok(())
    }

    fn preserves() -> Guarantees {
        PRESERVED
    }
}

/// Which units are still to change.
#[derive(Clone, Copy)]
enum Who {
    All,
    With(Flag),
    Without(Flag),
}

impl Who {
    fn changed(self, unit: PackedUnit) -> PackedUnit {
        match self {
            _ if reversed(unit) == unit => unit,
            Self::All => reversed(unit),
            Self::With(flag) if unit.has(flag) => reversed(unit).without(flag),
            Self::Without(flag) if !unit.has(flag) => reversed(unit).with(flag),
            _ => unit,
        }
    }

    fn change<S: SquareSet>(self, state: &mut State<'_, S>, square: Sq, cause: Cause) {
        let unit = state.unit_on(square);
        if self.changed(unit) != unit {
            state.replace(square, self.changed(unit), cause);
        }
    }
}

fn shade<S: SquareSet>(rules: &Rules<S>, square: Sq) -> u32 {
    let square = rules.square(square);
    u32::from(square.file() + square.rank()) % 2
}

fn install<S: SquareSet>(rules: &mut Builder<S>, who: Who) {
    let displaces = rules.has(Property::DISPLACES_CAPTURERS);
    // An attribute's effect would otherwise come before the conditions' rebirths and changes of colour.
    let stage = if matches!(who, Who::With(_)) { Stage::Board } else { Stage::Mover };
    rules.effect(stage, move |state, turn| {
        let Candidate { from, to, .. } = turn.candidate;
        let differs = |square| shade(state.rules, square) != shade(state.rules, from);
        if let Some(square) = turn.arrival
            && (differs(square) || displaces && turn.victim.is_some() && differs(to))
            && !turn.mover.is_royal()
            && state.unit_on(square).belongs_to(turn.side)
        {
            who.change(state, square, Cause::Condition);
        }
        true
    });
    if rules.has(Property::RETURNS_VICTIMS) && !rules.has(RETURNS_IN_PLACE) {
        change_the_reborn(rules, who);
        let is_delayed = rules.has(Property::DELAYS_VICTIMS);
        let occasion = if is_delayed { Occasion::Bystander } else { Occasion::BystanderOfCapture };
        declare_changes(rules, &[occasion], move |_, _, unit, _| [who.changed(unit)]);
    }
    declare_change(rules, move |unit, _| who.changed(unit));
}

fn change_the_reborn<S: SquareSet>(rules: &mut Builder<S>, who: Who) {
    // 0, or one more than the shade of the square on which the waiting victim was captured.
    let waiting = rules.has(Property::DELAYS_VICTIMS).then(|| rules.memory([0]));
    rules.effect(Stage::Last, move |state, turn| {
        let now = turn.victim.map(|_| shade(state.rules, turn.candidate.victim));
        let captured_on = waiting.map_or(now, |slot| state.recall(slot).checked_sub(1));
        // Any unit that is uncovered comes later.
        let reborn = state.effects().iter().find_map(|entry| match *entry {
            Entry::Add { square, cause: Cause::Rebirth, .. } if Some(square) != turn.arrival => {
                Some(square)
            }
            _ => None,
        });
        let is_buried = |square| {
            state.effects().iter().any(|entry| match *entry {
                Entry::Add { square: at, cause: Cause::Burial, .. } => at == square,
                _ => false,
            })
        };
        if let Some(square) =
            reborn.filter(|&square| state.occupied().has(square) && !is_buried(square))
            && captured_on.is_some_and(|before| before != shade(state.rules, square))
        {
            who.change(state, square, Cause::Rebirth);
        }
        if let Some(slot) = waiting.filter(|_| now.is_some() || reborn.is_some()) {
            state.remember(slot, now.map_or(0, |shade| shade + 1));
        }
        true
    });
}
