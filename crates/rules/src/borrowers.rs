//! Friends and Orphans, which move as the units that observe them.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::internal::Role;
use fairyland_pieces::{Piece, Side};

use crate::engine::{Builder, Guarantees, Kind, Power, Powers, Sight, State};

pub(crate) const GUARANTEES: Guarantees = Guarantees::PLAIN_EFFECTS;

pub(crate) fn install<S: SquareSet>(rules: &mut Builder<S>, pieces: &[Piece]) {
    let kinds: Vec<Kind> =
        pieces.iter().filter(|it| it.borrows()).map(|it| rules.kind(it)).collect();
    let borrowers = move |state: &State<'_, S>, _| {
        kinds.iter().fold(S::EMPTY, |all, &kind| all | state.of_kind(kind))
    };
    rules.powers_of(borrowers, borrow);
}

fn borrow<S: SquareSet>(
    state: &mut State<'_, S>,
    side: Side,
    square: Sq,
    sight: Sight,
    powers: &mut Powers,
) {
    for borrowed in std::mem::take(powers) {
        let role = state.rules.role(borrowed.kind);
        if !matches!(role, Role::Friend | Role::Orphan) {
            powers.push(borrowed);
            continue;
        }
        for kind in state.rules.kinds().filter(|&kind| !state.rules.piece(kind).borrows()) {
            let unused = state.of_kind(borrowed.kind) & !S::of(square);
            let mut chain = Chain { role, kind, sight, unused };
            if state.of_kind(kind).any() && chain.reaches(state, side, square) {
                powers.push(Power { kind, ..borrowed });
            }
        }
    }
}

/// The search for a unit of `kind` that lends its power, directly or through other borrowers.
struct Chain<S> {
    role: Role,
    kind: Kind,
    sight: Sight,
    unused: S,
}

impl<S: SquareSet> Chain<S> {
    /// Each link uses up a borrower, and lenders borrow nothing, so the recursion ends.
    fn reaches(&mut self, state: &mut State<'_, S>, side: Side, square: Sq) -> bool {
        let Self { kind, sight, .. } = *self;
        let lender = if self.role == Role::Friend { side } else { !side };
        if state.is_observed_by(lender, square, state.of_kind(kind), sight) {
            return true;
        }
        let sources = state.rules.table(lender, kind).sources(square);
        (self.unused & state.units(lender) & sources).iter().any(|link| {
            let power = Power::of(kind, link);
            self.unused.has(link)
                && state.each_capture_as(lender, link, power, square, |state, capture| {
                    state.sees(lender, capture, sight)
                })
                && {
                    self.unused ^= S::of(link);
                    self.reaches(state, lender, link)
                }
        })
    }
}
