//! Which moves leave a square attacked, told from the attack routes without playing them.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;
use smallvec::SmallVec;

use super::State;

/// The attack routes on one square that are open, or that one move could open.
///
/// It judges moves that empty one square and fill another. It does not cover the target's own
/// moves, nor any attack that the moving unit makes from its new square.
pub(super) struct Exposure<S> {
    /// Arrivals that leave the square attacked, whichever unit moves.
    common: S,
    /// Departures, and the arrivals that leave the square attacked after one of those.
    particular: SmallVec<[(S, S); 6]>,
}

impl<S: SquareSet> Exposure<S> {
    #[inline(always)]
    pub(super) fn none() -> Self {
        Self { common: S::EMPTY, particular: SmallVec::new() }
    }

    /// The arrivals from `from` after which the square is attacked.
    #[inline(always)]
    pub(super) fn arrivals(&self, from: Sq) -> S {
        let applying = self.particular.iter().filter(|(departures, _)| departures.has(from));
        applying.fold(self.common, |all, (_, arrivals)| all | *arrivals)
    }
}

impl<S: SquareSet> State<'_, S> {
    /// How `target` stands to the attacks of `attacker`'s units. A piece that does not list its routes
    /// is taken to attack after any move.
    #[inline(always)]
    pub(super) fn exposure(&self, attacker: Side, target: Sq) -> Exposure<S> {
        let (occupied, mut exposure) = (self.occupied(), Exposure::none());
        for from in self.aimed_at(attacker, target).iter() {
            let routes =
                self.rules.table(attacker, self.man(from).kind()).attack_routes(from, target);
            if routes.is_empty() {
                exposure.common = !S::EMPTY;
            }
            for route in routes {
                let (blockers, missing) = (route.empty & occupied, route.occupied & !occupied);
                if blockers.several() || missing.several() {
                    continue;
                }
                // Landing on the attacker captures it, and landing on its way blocks it.
                let arrivals = if missing.any() { missing } else { !(route.empty | S::of(from)) };
                if blockers.any() {
                    exposure.particular.push((blockers, arrivals));
                } else if route.occupied.any() {
                    exposure.particular.push((!route.occupied, arrivals));
                } else {
                    exposure.common |= arrivals;
                }
            }
        }
        exposure
    }
}
