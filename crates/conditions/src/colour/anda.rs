//! Anda and its inverse: a unit turns neutral by checking, or by not checking.

use super::recolour;
use crate::attributes::{ANDA, ANDA_INVERSE, make_implicit};
use crate::prelude::*;

const NAMES: [Spelling; 2] = [["Anda"; 3], ["AndaInverse", "AndaInvers", "AndaInverse"]];
const ON_CHECK: Property = Property::new("turns a unit neutral when it checks");
const ON_NO_CHECK: Property = Property::new("turns a unit neutral when it does not check");
const PRESERVED: Guarantees = Guarantees::ONLY_CHANGES_MOVERS.and(Guarantees::MOVERS_KEEP_KIND);

pub(crate) const KEYWORDS: &[Keyword] = &[
    Keyword::new(
        NAMES[0],
        "A unit that moves and itself checks turns neutral, unless it is royal. A neutral one goes \
         over to the side that moved it.",
        |_| Ok(Condition::new(Anda { is_inverse: false })),
    ),
    Keyword::new(
        NAMES[1],
        "A unit that moves and does not itself check turns neutral, unless it is royal. A neutral \
         one goes over to the side that moved it.",
        |_| Ok(Condition::new(Anda { is_inverse: true })),
    ),
];

#[derive(Debug, PartialEq)]
struct Anda {
    is_inverse: bool,
}

impl Rule for Anda {
    fn text(&self, language: Language) -> String {
        spelt(&NAMES[usize::from(self.is_inverse)], language).into()
    }

    fn properties(&self) -> Vec<Property> {
        vec![if self.is_inverse { ON_NO_CHECK } else { ON_CHECK }]
    }

    fn conflicts(&self) -> Vec<Property> {
        vec![if self.is_inverse { ON_CHECK } else { ON_NO_CHECK }]
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        make_implicit(rules, if self.is_inverse { ANDA_INVERSE } else { ANDA });
        change_movers(rules, self.is_inverse, |_| true);
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        PRESERVED
    }
}

/// The two attributes.
pub(crate) struct AndaUnit<const IS_INVERSE: bool>;

impl<const IS_INVERSE: bool> AttributeRule for AndaUnit<IS_INVERSE> {
    const KEYWORD: Spelling = NAMES[IS_INVERSE as usize];
    const PREFIX: Spelling = [if IS_INVERSE { "ai" } else { "a" }; 3];
    const DESCRIPTION: &'static str = if IS_INVERSE {
        "Turns neutral when it moves and does not itself check. If it is neutral, it goes over to the side that moved it."
    } else {
        "Turns neutral when it moves and itself checks. If it is neutral, it goes over to the side that moved it."
    };
    const PRINTED_AT: u16 = 520 + IS_INVERSE as u16;

    fn install<S: SquareSet>(rules: &mut Builder<S>, flag: Flag) -> Result<(), Error> {
        let both = [ANDA, ANDA_INVERSE];
        let opposed = rules.settings::<Anda>().any(|all| all.is_inverse != IS_INVERSE);
        if opposed || rules.units().any(|unit| both.iter().all(|&it| unit.has(it))) {
            return Err(Error::Undefined("no unit can be both Anda and AndaInverse".into()));
        }
        // The condition changes these units with all the others.
        if rules.settings::<Anda>().next().is_none() {
            change_movers(rules, IS_INVERSE, move |unit| unit.has(flag));
        } else {
            super::declare_change(rules, |unit, _| unit);
        }
        Ok(())
    }

    fn preserves() -> Guarantees {
        PRESERVED
    }
}

fn change_movers<S: SquareSet>(
    rules: &mut Builder<S>,
    is_inverse: bool,
    applies: impl Fn(PackedUnit) -> bool + Copy + Send + Sync + 'static,
) {
    super::declare_change(rules, move |unit, side| match unit.colour() {
        _ if unit.is_royal() || !applies(unit) => unit,
        Colour::Neutral => unit.with_colour(side.into()),
        _ => unit.with_colour(Colour::Neutral),
    });
    rules.effect(Stage::Last, move |state, turn| {
        // A trial changes nothing, so asking about checks ends.
        let square = turn
            .arrival
            .filter(|_| applies(turn.mover) && !turn.mover.is_royal() && !turn.is_trial);
        let Some(square) = square else { return true };
        let side = turn.side;
        if state.checking_units(side, S::of(square)).any() != is_inverse {
            let is_neutral = state.neutrals().has(square);
            let colour = if is_neutral { side.into() } else { Colour::Neutral };
            recolour(state, square, colour, Cause::Neutrality);
            // A rook that comes home by moving has moved.
            state.revoke_castling(square);
        }
        true
    });
}
