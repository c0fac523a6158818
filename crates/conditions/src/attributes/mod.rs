//! Attributes of single units.

mod half_neutral;
mod hurdles;
mod jigger;
mod magic;
mod magnapromoter;
mod observed;
mod paralysing;
mod uncapturable;

pub use crate::board::alice::{ALICE_A, ALICE_B};
use crate::colour::{anda, volage};
use crate::prelude::*;
use crate::rebirth::circe::{frischauf, kamikaze};
use crate::transformation::{chameleon, frankfurt};

/// It paralyses what it attacks, and captures nothing.
pub const PARALYSING: Attribute = Attribute::of::<paralysing::Paralysing>();
/// It changes kind after each move.
pub const CHAMELEON: Attribute = Attribute::of::<chameleon::Chameleon>();
/// It may promote once, as a pawn does.
pub const MAGNAPROMOTER: Attribute = Attribute::of::<magnapromoter::Magnapromoter>();
/// It leaves the board when it captures.
pub const KAMIKAZE: Attribute = Attribute::of::<kamikaze::Kamikaze>();
/// It has promoted.
pub const FRISCHAUF: Attribute = Attribute::of::<frischauf::Frischauf>();
/// It cannot be captured.
pub const UNCAPTURABLE: Attribute = Attribute::of::<uncapturable::Uncapturable>();
/// It must end each move next to a unit.
pub const JIGGER: Attribute = Attribute::of::<jigger::Jigger>();
/// It acts only while it is attacked.
pub const FUNCTIONARY: Attribute = Attribute::of::<observed::Functionary>();
/// It captures only while it is guarded.
pub const PATROL: Attribute = Attribute::of::<observed::Patrol>();
/// It changes colour once, on going to a square of the other colour.
pub const VOLAGE: Attribute = Attribute::of::<volage::VolageUnit>();
/// It is neutral after every other move.
pub const HALF_NEUTRAL: Attribute = Attribute::of::<half_neutral::HalfNeutral>();
/// It changes the colour of its hurdles.
pub const HURDLE_COLOUR_CHANGING: Attribute = Attribute::of::<hurdles::HurdleColourChanging>();
/// It turns into the kind of its victims.
pub const PROTEAN: Attribute = Attribute::of::<frankfurt::Protean>();
/// It changes the colour of what it comes to observe.
pub const MAGIC: Attribute = Attribute::of::<magic::Magic>();
/// Its hurdle must then move as it does.
pub const BUL: Attribute = Attribute::of::<hurdles::HurdleMoving<true>>();
/// Its hurdle must then make a move of its own.
pub const DOB: Attribute = Attribute::of::<hurdles::HurdleMoving<false>>();
/// It turns neutral when it checks.
pub const ANDA: Attribute = Attribute::of::<anda::AndaUnit<false>>();
/// It turns neutral when it moves without checking.
pub const ANDA_INVERSE: Attribute = Attribute::of::<anda::AndaUnit<true>>();

#[rustfmt::skip]
pub(crate) const ALL: &[Attribute] = &[
    PARALYSING,
    CHAMELEON,
    VOLAGE,
    HALF_NEUTRAL,
    HURDLE_COLOUR_CHANGING,
    PROTEAN,
    MAGIC,
    MAGNAPROMOTER,
    UNCAPTURABLE,
    JIGGER,
    FUNCTIONARY,
    PATROL,
    KAMIKAZE,
    FRISCHAUF,
    BUL,
    DOB,
    ANDA,
    ANDA_INVERSE,
    ALICE_A,
    ALICE_B,
];

/// Takes an attribute from the diagram's units, where it goes without saying.
pub(crate) fn make_implicit<S: SquareSet>(rules: &mut Builder<S>, attribute: Attribute) {
    for unit in rules.setup.units.values_mut() {
        let others = unit.attributes().filter(|&it| it != attribute);
        *unit = others.fold(Unit::new(unit.colour, unit.piece.clone()), Unit::with);
    }
}
