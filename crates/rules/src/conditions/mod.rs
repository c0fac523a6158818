//! Fairy conditions. Each is one module, and one line in the list below.

mod condition;
mod keyword;
mod recipe;
mod wording;
mod words;

pub use condition::Condition;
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
    pub(super) use super::recipe::Recipe;
    pub(super) use super::words::{Spelling, Words, spelt};
    pub(super) use crate::engine::*;
    pub(super) use crate::{Attribute, Cause, Colour, Error};
}

mod amu;
mod andernach;
mod annan;
mod castling_chess;
mod cylinder;
mod disparate;
mod functionary;
mod grid;
mod imitator;
mod isardam;
mod koeko;
mod madrasi;
mod magic_squares;
mod masand;
mod messigny;
mod patience;
mod republican;
mod sat;
mod selection;
mod superguards;
mod transmuting;

/// Conditions are installed in this order, which is the order of their hooks within a layer.
#[rustfmt::skip]
static REGISTRY: &[&[Keyword]] = &[
    cylinder::KEYWORDS,
    madrasi::KEYWORDS,
    grid::KEYWORDS,
    koeko::KEYWORDS,
    imitator::KEYWORDS,
    selection::KEYWORDS,
    magic_squares::KEYWORDS,
    transmuting::KEYWORDS,
    andernach::KEYWORDS,
    functionary::KEYWORDS,
    isardam::KEYWORDS,
    messigny::KEYWORDS,
    amu::KEYWORDS,
    sat::KEYWORDS,
    masand::KEYWORDS,
    annan::KEYWORDS,
    castling_chess::KEYWORDS,
    superguards::KEYWORDS,
    disparate::KEYWORDS,
    patience::KEYWORDS,
    republican::KEYWORDS,
];
