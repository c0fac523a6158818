//! A royal unit is its side's king. The engine knows that; a royal pawn is the one complication.

use fairyland_grid::internal::SquareSet;

use crate::engine::{Builder, Guarantees};

pub(super) fn install<S: SquareSet>(rules: &Builder<S>) -> Guarantees {
    // It can be in check en passant, which no table of attacks shows.
    if rules.units().any(|unit| unit.is_royal() && unit.piece.is_pawn()) {
        Guarantees::ALL.except(Guarantees::CHECKS_NEED_ATTACKS)
    } else {
        Guarantees::ALL
    }
}
