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

impl Variant {
    /// What is remembered of a move from one square to another, which is not 0.
    fn note(self, from: Sq, to: Sq) -> u32 {
        1 << 16 | u32::from(to) << 8 | if self == Self::All { from.into() } else { 0 }
    }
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
        let (variant, last) = (self.variant, rules.memory([0]));
        rules.side_moves(move |state, side, list| {
            if variant == Variant::Half {
                list.retain(|it| state.neutrals().has(it.from));
            }
            for square in (state.units(!side) & !state.neutrals()).iter() {
                state.add_unit_candidates(!side, square, list);
            }
            list.retain(|it| variant.note(it.to, it.from) != state.recall(last));
        });
        if variant == Variant::Half {
            return Ok(());
        }
        rules.effect(Stage::Last, move |state, turn| {
            // No move undoes a capture or a promotion.
            let is_final = turn.victim.is_some() || turn.promoted;
            let arrival = turn.arrival.filter(|_| variant == Variant::Mainly || !is_final);
            state.remember(last, arrival.map_or(0, |to| variant.note(turn.candidate.from, to)));
            true
        });
        rules.on_skip(move |state, _, reason| {
            if reason != Skip::Series {
                state.remember(last, 0);
            }
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ATTACKS_ARE_CHECKS | Guarantees::ORTHODOX_ENDINGS | Guarantees::OWN_POWERS
    }
}
