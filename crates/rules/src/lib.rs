//! Fairy chess positions, moves and their effects, check, legality and conditions.
//!
//! A [`Setup`] is what someone typed. A [`Position`] is a setup that has been checked and compiled.
//!
//! ```
//! use fairyland_pieces::{Catalogue, Language};
//! use fairyland_rules::{Condition, Position, Setup};
//!
//! let (mut setup, side) = Setup::from_fen("r6k/8/8/8/8/8/8/R6K w - - 0 1")?;
//! assert_eq!(Position::new(&setup, side)?.moves().len(), 16);
//!
//! // Under Madrasi the rooks paralyse each other.
//! setup.conditions.push(Condition::parse("Madrasi", Language::English, &Catalogue::new())?);
//! assert_eq!(Position::new(&setup, side)?.moves().len(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attributes;
mod borrowers;
mod conditions;
#[allow(missing_docs, reason = "internal")]
mod engine;
mod fen;
mod position;
mod record;
mod setup;
mod stored;
mod unit;

pub use attributes::Attribute;
pub use conditions::{Condition, Keyword};
pub use position::Position;
pub use record::{Cause, Change, Effect, Move};
pub use setup::{EnPassant, Setup};
pub use unit::{Colour, Unit};

/// Shared between this workspace's crates. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::conditions::{Word, Words, combined, read_condition};
    pub use crate::engine::*;
    pub use crate::position::{perft_until, position_in};
    pub use crate::stored::StoredMove;
}

use fairyland_grid::Square;
use fairyland_pieces::Side;

/// Why a [`Setup`] cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A piece cannot be compiled for the board.
    #[error(transparent)]
    Piece(#[from] fairyland_pieces::Error),
    /// A square that the setup names is not on the board.
    #[error("{0} is not on the board")]
    OffBoard(Square),
    /// A side has several royal units.
    #[error("{0} has more than one royal unit")]
    SeveralRoyals(Side),
    /// The problem needs more kinds of piece than the limit.
    #[error("more than {} kinds of piece are in play", engine::MOST_KINDS)]
    TooManyKinds,
    /// The tables of the problem's pieces need more memory than the limit.
    #[error(
        "the pieces' tables are over the limit of {} MB; use fewer kinds, or a smaller board",
        fairyland_source::internal::limits::TABLE_BYTES >> 20
    )]
    TablesTooLarge,
    /// The move before the diagram cannot be the one given for en passant.
    #[error("no unit can just have made the move to {0} that allows en passant")]
    EnPassant(Square),
    /// The conditions have no defined meaning together, on this board or with these units.
    #[error("{0}")]
    Undefined(String),
    /// The move is not one of the position's.
    #[error("that move is not legal here")]
    IllegalMove,
}
