//! A mate or stalemate must take every flight from the king.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;

use crate::shortcuts::shortlist::{Aim, Shortlist, narrow};
use crate::{Guarantees, State};

/// How one move of another unit could bring a square under attack.
struct Openers<S> {
    departures: S,
    arrivals: S,
}

impl<S: SquareSet> State<'_, S> {
    /// Whether the king of `side` surely has a legal quiet move.
    #[inline]
    pub(crate) fn has_sure_flight(&mut self, side: Side) -> bool {
        let Some(king) = self.king(side) else { return false };
        let free = self.free_steps(side, king);
        free.any()
            && (self.arrivals(side, king) & free & !self.occupied())
                .iter()
                .any(|to| self.is_safe_for_king(side, king, to))
            && !self.is_unsettled(side)
    }

    /// The squares on which no rule bars a quiet move of the king of `side`, if they are not
    /// attacked. That stays so after a move of the other side's, unless its king or a neutral unit
    /// makes it.
    #[inline(always)]
    fn free_steps(&self, side: Side, king: Sq) -> S {
        if self.rules.foresees_flights() {
            !S::EMPTY
        } else if self.rules.foresees_checkless_flights() {
            self.checkless_steps(side, king)
        } else {
            S::EMPTY
        }
    }

    fn checkless_steps(&self, side: Side, king: Sq) -> S {
        let Some(target) = self.king(!side) else { return !S::EMPTY };
        let table = |at| self.rules.table(side, self.unit_on(at).kind());
        let mut checking = table(king).sources(target);
        for from in (self.aimed_at(side, target) & !S::of(king)).iter() {
            for route in table(from).attack_routes(from, target) {
                checking |= if route.empty.has(king) { !S::EMPTY } else { route.occupied };
            }
        }
        if target == king { S::EMPTY } else { !checking }
    }

    /// For a mate or stalemate, keeps the moves of `side` that may guard each square that the enemy
    /// king can now flee to.
    #[inline(always)]
    pub(crate) fn require_closing_flights(
        &self,
        side: Side,
        aim: Aim,
        shortlist: &mut Shortlist<S>,
    ) {
        let (Aim::Mate | Aim::Stalemate, Some(king)) = (aim, self.king(!side)) else { return };
        if shortlist.is_empty() {
            return;
        }
        // Only leaps count, since nothing can block them.
        let leaps = self.rules.table(!side, self.unit_on(king).kind()).leaps(king);
        let steps = leaps & self.free_steps(!side, king);
        let unjudged =
            if self.rules.foresees_flights() { S::EMPTY } else { self.royals() | self.neutrals() };
        let may_capture =
            self.rules.guarantees.include(Guarantees::PLAIN_EFFECTS.and(Guarantees::NO_LOST_MOVES));
        let barred = if may_capture { self.units(!side) | self.royals() } else { self.occupied() };
        let occupied = self.occupied() & !S::of(king);
        for flight in (steps & !barred).iter() {
            let Some(Openers { departures, mut arrivals }) = self.openers(side, flight, occupied)
            else {
                continue;
            };
            if !may_capture {
                arrivals |= S::of(flight);
            }
            let posts = self.rules.posts(side, flight);
            narrow(shortlist, |entry| {
                if (departures | unjudged).has(entry.from) {
                    !S::EMPTY
                } else {
                    posts[entry.kind.index()] | arrivals
                }
            });
            if shortlist.is_empty() {
                return;
            }
        }
    }

    /// `None` if the square is attacked already, or if a piece without routes might attack it.
    #[inline(always)]
    fn openers(&self, side: Side, target: Sq, occupied: S) -> Option<Openers<S>> {
        let mut openers = Openers { departures: S::EMPTY, arrivals: S::EMPTY };
        for from in self.aimed_at(side, target).iter() {
            let routes =
                self.rules.table(side, self.unit_on(from).kind()).attack_routes(from, target);
            if routes.is_empty() {
                return None;
            }
            for route in routes {
                let (blockers, missing) = (route.empty & occupied, route.occupied & !occupied);
                if (blockers | missing).none() {
                    return None;
                }
                if missing.none() {
                    openers.departures |= if blockers.several() { S::EMPTY } else { blockers };
                } else if !blockers.several() && !missing.several() {
                    openers.arrivals |= missing;
                }
            }
        }
        Some(openers)
    }
}
