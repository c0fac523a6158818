//! All-in chess and its kin: a side may move the other's units.

use crate::prelude::*;

const SHARES_UNITS: Property = Property::new("lets a side move the other's units");

macro_rules! keywords {
    ($($variant:ident $name:literal $description:expr;)*) => {
        &[$(Keyword::new([$name; 3], $description, |_| {
            Ok(Condition::new(AllIn { name: $name, variant: Variant::$variant }))
        })),*]
    };
}

pub(crate) const KEYWORDS: &[Keyword] = keywords! {
    All "AllInChess"
        "A side may move a unit of either colour, but may not take back the last move. Units \
         capture and check for their owners.";
    Mainly "MainlyInChess"
        "A side may move a unit of either colour, except the one that has just moved. Units \
         capture and check for their owners.";
    Half "HalfInChess"
        "A side moves only the other's units. They capture and check for their owners.";
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Variant {
    All,
    Mainly,
    Half,
}

#[derive(Debug, PartialEq)]
struct AllIn {
    name: &'static str,
    variant: Variant,
}

impl Rule for AllIn {
    fn text(&self, _: Language) -> String {
        self.name.into()
    }

    fn properties(&self) -> Vec<Property> {
        vec![SHARES_UNITS]
    }

    fn conflicts(&self) -> Vec<Property> {
        vec![SHARES_UNITS]
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        // Where the last move ended and where it started, and its unit as it set out.
        let (variant, last) = (self.variant, rules.memory([0; 2]));
        rules.side_moves(move |state, side, list| {
            if variant == Variant::Half {
                list.retain(|it| state.neutrals().has(it.from));
            }
            for square in (state.units(!side) & !state.neutrals()).iter() {
                state.add_unit_candidates(!side, square, list);
            }
            if variant == Variant::Mainly {
                list.retain(|it| note(it.from, 0) != state.recall(last));
            }
        });
        if variant == Variant::Half {
            return Ok(());
        }
        rules.effect(Stage::Settled, move |state, turn| {
            let from = turn.candidate.from;
            let (noted, unit) = match turn.arrival {
                Some(to) if variant == Variant::Mainly => (note(to, 0), 0),
                // No move undoes a capture.
                Some(to) if turn.victim.is_none() => (note(to, from), turn.mover.bits()),
                _ => (0, 0),
            };
            let takes_back = unit != 0
                && turn.arrival.is_some_and(|to| {
                    state.recall(last) == note(from, to)
                        && state.recall(last.plus(1)) == state.unit_on(to).bits()
                });
            state.remember(last, noted);
            state.remember(last.plus(1), unit);
            turn.is_trial || !takes_back
        });
        rules.on_skip(move |state, _, reason| {
            if reason != Skip::Series {
                state.remember(last, 0);
                state.remember(last.plus(1), 0);
            }
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ATTACKS_ARE_CHECKS | Guarantees::ORTHODOX_ENDINGS | Guarantees::OWN_POWERS
    }
}

/// Two squares as a word that is not 0.
fn note(first: Sq, second: Sq) -> u32 {
    1 << 16 | u32::from(first) << 8 | u32::from(second)
}
