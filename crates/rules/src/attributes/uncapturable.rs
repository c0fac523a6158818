//! Uncapturable units. A royal one can still be checked.

use fairyland_grid::internal::SquareSet;

use super::Attribute;
use crate::engine::{Builder, Guarantees};

pub(super) fn install<S: SquareSet>(rules: &mut Builder<S>) -> Guarantees {
    rules.permits(|state, _, candidate| {
        !candidate.captures() || !state.man(candidate.victim).has(Attribute::Uncapturable)
    });
    Guarantees::ALL.except(Guarantees::NO_LOST_MOVES).and(Guarantees::FREE_QUIET_MOVES)
}
