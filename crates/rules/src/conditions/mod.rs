//! Fairy conditions. Each is one module, and one line in the list below.

mod condition;
mod keyword;
mod recipe;
mod wording;
mod words;

pub(crate) use chameleon::install_attribute as install_chameleons;
pub use condition::{Condition, combined};
pub use keyword::{Keyword, read_condition};
pub use words::{Word, Words};

/// What nearly every condition needs.
#[allow(unused_imports, reason = "no one condition needs it all")]
mod prelude {
    pub(super) use fairyland_grid::internal::{Sq, SquareSet};
    pub(super) use fairyland_pieces::{Language, Piece, Side};
    pub(super) use fairyland_source::Fault;

    pub(super) use super::Condition;
    pub(super) use super::keyword::Keyword;
    pub(super) use super::recipe::{Precedence, Recipe};
    pub(super) use super::words::{Spelling, Words, spelt};
    pub(super) use crate::engine::*;
    pub(super) use crate::{Attribute, Cause, Colour, Error};
}

mod amu;
mod andernach;
mod annan;
mod argentinian;
mod castling_chess;
mod chameleon;
mod circe;
mod cycle;
mod cylinder;
mod disparate;
mod einstein;
mod functionary;
mod ghost;
mod glasgow;
mod grid;
mod imitator;
mod isardam;
mod kobul;
mod koeko;
mod madrasi;
mod magic_squares;
mod mars;
mod masand;
mod messigny;
mod monochrom_chess;
mod patience;
mod prom_only;
mod relegation;
mod republican;
mod sat;
mod selection;
mod sentinelles;
mod single_box;
mod superguards;
mod take_and_make;
mod transmuting;

/// Conditions are printed and installed in this order, which is that of their hooks in a layer.
#[rustfmt::skip]
static REGISTRY: &[&[Keyword]] = &[
    cylinder::KEYWORDS,
    circe::KEYWORDS,
    madrasi::KEYWORDS,
    grid::KEYWORDS,
    koeko::KEYWORDS,
    imitator::KEYWORDS,
    selection::KEYWORDS,
    magic_squares::KEYWORDS,
    sentinelles::KEYWORDS,
    transmuting::KEYWORDS,
    einstein::KEYWORDS,
    circe::ANTI_KEYWORDS,
    relegation::KEYWORDS,
    andernach::KEYWORDS,
    chameleon::KEYWORDS,
    functionary::KEYWORDS,
    glasgow::KEYWORDS,
    isardam::KEYWORDS,
    prom_only::KEYWORDS,
    mars::KEYWORDS,
    messigny::KEYWORDS,
    amu::KEYWORDS,
    single_box::KEYWORDS,
    mars::ANTI_KEYWORDS,
    sat::KEYWORDS,
    take_and_make::KEYWORDS,
    masand::KEYWORDS,
    annan::KEYWORDS,
    castling_chess::KEYWORDS,
    superguards::KEYWORDS,
    disparate::KEYWORDS,
    ghost::KEYWORDS,
    kobul::KEYWORDS,
    patience::KEYWORDS,
    republican::KEYWORDS,
    argentinian::KEYWORDS,
    monochrom_chess::KEYWORDS,
];
