//! Friends and Orphans, which move as the units that observe them.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;
use fairyland_pieces::internal::Role;

use crate::engine::{Builder, Candidate, Guarantees, Kind, Power, Sight, State};

pub(crate) const GUARANTEES: Guarantees = Guarantees::PLAIN_EFFECTS;

pub(crate) fn install<S: SquareSet>(rules: &mut Builder<S>) {
    rules.powers(|state, side, square, powers| {
        for borrowed in std::mem::take(powers) {
            let role = state.rules.role(borrowed.kind);
            if !matches!(role, Role::Friend | Role::Orphan) {
                powers.push(borrowed);
                continue;
            }
            for kind in state.rules.kinds().filter(|&kind| !state.rules.piece(kind).borrows()) {
                let mut others = state.of_kind(borrowed.kind) & !S::of(square);
                if state.of_kind(kind).any()
                    && is_lent(state, role, side, square, kind, &mut others)
                {
                    powers.push(Power { kind, ..borrowed });
                }
            }
        }
    });
}

/// Whether a unit of `kind` observes the borrower on `square`, directly or by a chain through
/// `unused` borrowers. Each link uses one up, and the lenders themselves borrow nothing, so the
/// recursion ends.
fn is_lent<S: SquareSet>(
    state: &mut State<'_, S>,
    role: Role,
    side: Side,
    square: Sq,
    kind: Kind,
    unused: &mut S,
) -> bool {
    let lender = if role == Role::Friend { side } else { !side };
    if state.is_observed_by(lender, square, state.of_kind(kind), Sight::Geometry) {
        return true;
    }
    let table = state.rules.table(lender, kind);
    (*unused & state.units(lender) & table.sources(square)).iter().any(|link| {
        let links = unused.has(link)
            && state.each_capture_as(
                lender,
                link,
                Power::of(kind, link),
                square,
                &mut |state, capture: Candidate| state.sees(lender, capture, Sight::Geometry),
            );
        links && {
            *unused ^= S::of(link);
            is_lent(state, role, lender, link, kind, unused)
        }
    })
}
