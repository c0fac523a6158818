//! A move that stalemates, or that forces a mate, must take every spare move from the other side.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;
use smallvec::SmallVec;

use crate::shortcuts::shortlist::{Shortlist, UnitMoves, narrow};
use crate::{Guarantees, State};

/// One move seldom spoils the spare moves of so many units.
const ENOUGH: usize = 3;

/// Squares that a unit cannot leave, or arrive on, without bearing on some attack route.
#[derive(Clone, Copy, Default)]
struct Sensitive<S> {
    departures: S,
    arrivals: S,
}

impl<S: SquareSet> State<'_, S> {
    /// Whether a quiet move is legal, and gives no check, if the tables show no attack on either
    /// king after it.
    #[inline(always)]
    fn spare_moves_are_foreseeable(&self) -> bool {
        const NEEDED: Guarantees = Guarantees::FREE_CHECKLESS_MOVES
            .and(Guarantees::PLAIN_QUIET_MOVES)
            .and(Guarantees::CHECKS_NEED_ATTACKS);
        self.rules.guarantees.include(NEEDED) && (self.royals() & self.neutrals()).none()
    }

    /// Keeps the moves of `side` that may spoil all of some spare moves of the other side.
    ///
    /// A spare move is a leap to an empty square that is off every route to its own king and, if it
    /// must be `checkless`, to the other king. It stays legal and checkless after a move of `side`
    /// unless that move lands on one of its two squares, takes aim at its king, or moves the king
    /// that it must not check.
    pub(crate) fn require_spoiling_spare_moves(
        &self,
        side: Side,
        checkless: bool,
        shortlist: &mut Shortlist<S>,
    ) {
        let checkless = checkless || !self.rules.guarantees.include(Guarantees::FREE_QUIET_MOVES);
        // Where an attack may stand without being check, any move might make it one.
        let may_stand = !self.rules.guarantees.include(Guarantees::ATTACKS_ARE_CHECKS);
        if !self.spare_moves_are_foreseeable() || checkless && may_stand {
            return;
        }
        let (their_king, our_king) = (self.king(!side), self.king(side).filter(|_| checkless));
        let (Some(pins), Some(checks)) =
            (self.sensitive(side, their_king), self.sensitive(!side, our_king))
        else {
            return;
        };
        let idle = self.units(!side)
            & !(self.royals() | self.neutrals() | pins.departures | checks.departures);
        let (mut spoilers, mut spare) = (!S::EMPTY, SmallVec::<[(Sq, S); ENOUGH]>::new());
        for from in idle.iter() {
            let kind = self.unit_on(from).kind();
            let posts =
                our_king.map_or(S::EMPTY, |king| self.rules.posts(!side, king)[kind.index()]);
            let barred = self.occupied()
                | posts
                | pins.arrivals
                | checks.arrivals
                | self.rules.promotion_squares(!side, kind);
            let steps = self.rules.table(!side, kind).quiet_leaps(from) & !barred;
            if steps.any() {
                spoilers &= S::of(from) | if steps.several() { S::EMPTY } else { steps };
                spare.push((from, steps));
            }
            if spare.len() == ENOUGH {
                break;
            }
        }
        let discovery = their_king.map(|king| self.exposure(side, king));
        narrow(shortlist, |entry| {
            let aiming =
                their_king.map_or(S::EMPTY, |king| self.spoiling_posts(side, king, entry, &spare));
            let discovering =
                discovery.as_ref().map_or(S::EMPTY, |discovery| discovery.arrivals(entry.from));
            // A neutral unit also takes aim for the other side.
            let is_unforeseen = Some(entry.from) == our_king || self.neutrals().has(entry.from);
            if is_unforeseen { !S::EMPTY } else { spoilers | aiming | discovering }
        });
    }

    /// The arrivals from which a unit may check the `king`, or leave none of the `spare` units a
    /// step that keeps its routes there closed.
    #[inline(always)]
    fn spoiling_posts(&self, side: Side, king: Sq, entry: &UnitMoves<S>, spare: &[(Sq, S)]) -> S {
        let &UnitMoves { from, kind, arrivals } = entry;
        let posts = arrivals & self.rules.posts(side, king)[kind.index()];
        if self.rules.guarantees.let_kinds_change() || !self.rules.has_routes || posts.none() {
            return posts;
        }
        let (table, occupied) = (self.rules.table(side, kind), self.occupied() & !S::of(from));
        let promoting = posts & self.rules.promotion_squares(side, kind);
        let spoils = |to| {
            let mut sensitive = Sensitive { departures: S::of(to), arrivals: S::of(to) };
            for route in table.attack_routes(to, king) {
                if route.is_open(occupied) {
                    return true;
                }
                if !(route.empty & occupied).several() {
                    sensitive.departures |= route.empty;
                    sensitive.arrivals |= route.occupied;
                }
            }
            let Sensitive { departures, arrivals } = sensitive;
            spare.iter().all(|&(from, steps)| departures.has(from) || (steps & !arrivals).none())
        };
        promoting | (posts & !promoting).filter(spoils)
    }

    /// Whether `side` has a legal move that surely gives no check.
    #[doc(hidden)]
    pub fn has_checkless_move(&mut self, side: Side) -> bool {
        let is_foreseeable =
            self.rules.is_simple || self.spare_moves_are_foreseeable() && !self.is_unsettled(side);
        if !is_foreseeable || self.rules.selects(side) {
            return false;
        }
        let barred = if self.rules.is_simple { S::EMPTY } else { self.occupied() };
        let (Some(own_king), Some(target)) = (self.king(side), self.king(!side)) else {
            return false;
        };
        let (discovery, posts) = (self.exposure(side, target), self.rules.posts(side, target));
        let checkless = |from: Sq| {
            let kind = self.unit_on(from).kind();
            self.arrivals(side, from)
                & !(barred
                    | posts[kind.index()]
                    | discovery.arrivals(from)
                    | self.rules.promotion_squares(side, kind))
        };
        if checkless(own_king).iter().any(|to| self.is_safe_for_king(side, own_king, to)) {
            return true;
        }
        let exposure = self.exposure(!side, own_king);
        (self.units(side) & !self.royals() & !self.neutrals())
            .iter()
            .any(|from| (checkless(from) & !exposure.arrivals(from)).any())
    }

    /// What bears on the routes of `attacker` to `king` that two moves could open.
    /// `None` if a piece does not list its routes.
    #[inline(always)]
    fn sensitive(&self, attacker: Side, king: Option<Sq>) -> Option<Sensitive<S>> {
        let mut sensitive = Sensitive::default();
        let Some(king) = king else { return Some(sensitive) };
        for from in self.aimed_at(attacker, king).iter() {
            let routes =
                self.rules.table(attacker, self.unit_on(from).kind()).attack_routes(from, king);
            if routes.is_empty() {
                return None;
            }
            for route in routes
                .iter()
                .filter(|route| !(route.empty & self.occupied()).without_lowest().several())
            {
                sensitive.departures |= route.empty;
                sensitive.arrivals |= route.occupied;
            }
        }
        Some(sensitive)
    }
}
