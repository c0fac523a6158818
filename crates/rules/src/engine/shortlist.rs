//! The last ply: dropping, without playing them, moves that provably miss the goal.
//!
//! Direct moves are judged, those that empty one square and fill another, and captures in passing
//! whose victim is in nobody's way. All others, and moves with further effects, stay on the list.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;
use smallvec::SmallVec;

use super::{Form, Guarantees, Kind, MoveList, State};

/// What the last move is to bring about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Check,
    Mate,
    Stalemate,
    /// Every reply gives check, as when it is to be forced to mate.
    OnlyCheckingReplies,
}

/// A unit, and the arrivals of its direct moves that may still reach the aim.
#[derive(Clone, Copy)]
pub(super) struct Hope<S> {
    pub(super) from: Sq,
    pub(super) kind: Kind,
    pub(super) arrivals: S,
}

pub(super) type Hopes<S> = SmallVec<[Hope<S>; 16]>;

/// Cuts each unit's arrivals down to `allowed`, and drops the units that have none left.
#[inline(always)]
pub(super) fn narrow<S: SquareSet>(hopes: &mut Hopes<S>, mut allowed: impl FnMut(&Hope<S>) -> S) {
    let (all, mut kept) = (hopes.as_mut_slice(), 0);
    for at in 0..all.len() {
        let hope = Hope { arrivals: all[at].arrivals & allowed(&all[at]), ..all[at] };
        all[kept] = hope;
        kept += usize::from(hope.arrivals.any());
    }
    hopes.truncate(kept);
}

impl<S: SquareSet> State<'_, S> {
    /// As [`candidates`](Self::candidates), less some that provably miss `aim`.
    #[inline]
    pub fn shortlist(&mut self, side: Side, aim: Aim, list: &mut MoveList) {
        let mut hopes = Hopes::new();
        if !self.find_hopes(side, aim, &mut hopes) {
            self.candidates(side, list);
        } else if self.rules.is_simple {
            self.add_simple_hopes(side, &hopes, list);
        } else {
            self.add_hopes_by_layers(side, aim, &hopes, list);
        }
    }

    /// The kernel of every search for a mate.
    #[inline]
    pub fn has_mate_in_one(&mut self, side: Side) -> bool {
        self.with_list(|state, list| {
            state.shortlist(side, Aim::Mate, list);
            list.iter().any(|&last| state.can_force(side, last, |state, _| state.is_mated(!side)))
        })
    }

    /// False if the rules do not guarantee enough to rule out any move.
    #[inline(always)]
    fn find_hopes(&mut self, side: Side, aim: Aim, hopes: &mut Hopes<S>) -> bool {
        if !self.rules.is_simple && !self.checks_are_foreseeable(side) {
            return false;
        }
        let king = self.king(!side);
        match (aim, king) {
            (Aim::Check | Aim::Mate, None) => {}
            (Aim::Check | Aim::Mate, Some(king)) => self.add_checkers(side, king, hopes),
            (Aim::Stalemate | Aim::OnlyCheckingReplies, _) => {
                // A selection always leaves some move, but perhaps none of the spare ones.
                let is_selected = aim == Aim::OnlyCheckingReplies && self.rules.selects(!side);
                if is_selected || !self.rules.guarantees.include(Guarantees::ALL) {
                    return false;
                }
                hopes.extend(self.units(side).iter().map(|from| self.hope(side, from, !S::EMPTY)));
                self.require_spoiling_spare_moves(side, aim == Aim::OnlyCheckingReplies, hopes);
            }
        }
        if let (Aim::Mate | Aim::Stalemate, Some(king)) = (aim, king) {
            self.require_closing_flights(side, king, hopes);
        }
        true
    }

    /// Whether a quiet direct move checks only if the tables show an attack after it.
    fn checks_are_foreseeable(&mut self, side: Side) -> bool {
        const NEEDED: Guarantees =
            Guarantees::CHECKS_NEED_ATTACKS.and(Guarantees::PLAIN_QUIET_MOVES);
        // A neutral king can be moved into check by the side that mates it.
        self.rules.guarantees.include(NEEDED)
            && (self.royals() & self.neutrals()).none()
            && !self.is_unsettled(side)
    }

    pub fn is_unsettled(&mut self, side: Side) -> bool {
        self.rules.hooks.unsettled.iter().any(|hook| hook(self, side))
    }

    #[inline(always)]
    fn hope(&self, side: Side, from: Sq, arrivals: S) -> Hope<S> {
        let kind = self.man(from).kind();
        let has_no_others =
            self.rules.is_simple || self.rules.guarantees.include(Guarantees::NO_NEW_MOVES);
        let possible = if has_no_others {
            self.rules.table(side, kind).possible_arrivals(from)
        } else {
            !S::EMPTY
        };
        Hope { from, kind, arrivals: arrivals & possible }
    }

    /// A move checks only if its unit ends where it could attack the king, or if it opens or leaves
    /// open another unit's route there.
    #[inline(always)]
    fn add_checkers(&self, side: Side, king: Sq, hopes: &mut Hopes<S>) {
        let (discovery, posts) = (self.exposure(side, king), self.rules.posts(side, king));
        for from in self.units(side).iter() {
            let hope = self.hope(
                side,
                from,
                posts[self.man(from).kind().index()] | discovery.arrivals(from),
            );
            if hope.arrivals.any() {
                hopes.push(hope);
            }
        }
    }

    fn add_simple_hopes(&mut self, side: Side, hopes: &Hopes<S>, list: &mut MoveList) {
        let king = self.king(side);
        for &Hope { from, arrivals, .. } in hopes {
            self.add_moves_to(side, from, self.arrivals(side, from) & arrivals, list);
            self.add_specials(side, from, list, |_, special| {
                special.is_direct() && arrivals.has(special.to)
            });
        }
        if self.rights.en_passant || self.rules.captures_in_passing {
            for from in self.units(side).iter() {
                self.add_specials(side, from, list, |_, special| !special.is_direct());
            }
        }
        if !list.is_empty()
            && let Some(king) = king
        {
            let exposure = self.exposure(!side, king);
            list.retain(|hope| match hope.is_direct() {
                true if hope.from == king => self.is_safe_for_king(side, king, hope.to),
                true => !exposure.arrivals(hope.from).has(hope.to),
                false => self.is_safe(side, *hope),
            });
        }
        if let Some(king) = king {
            self.add_safe_castlings(side, king, list);
        }
        if !list.is_empty() && self.rules.selects(side) {
            self.with_list(|state, selected| {
                state.candidates(side, selected);
                list.retain(|hope| selected.contains(hope));
            });
        }
    }

    fn add_hopes_by_layers(&mut self, side: Side, aim: Aim, hopes: &Hopes<S>, list: &mut MoveList) {
        let guarantees = self.rules.guarantees;
        let has_no_new_moves = guarantees.include(Guarantees::NO_NEW_MOVES);
        let captures_are_plain = guarantees.include(Guarantees::PLAIN_CAPTURES);
        let is_for_king = matches!(aim, Aim::Check | Aim::Mate);
        // The victims whose capture is not judged, if it is direct and if it is not.
        let unjudged = if captures_are_plain { S::EMPTY } else { self.units(!side) };
        let unjudged_in_passing = match self.king(!side) {
            _ if has_no_new_moves && !self.rules.captures_in_passing => unjudged,
            Some(king) if captures_are_plain && is_for_king => {
                self.screens(side, king) & self.units(!side)
            }
            _ => self.units(!side),
        };
        let arrivals_of = |from| {
            hopes.iter().find(|hope| hope.from == from).map_or(S::EMPTY, |hope| hope.arrivals)
        };
        if self.rules.selects(side) {
            self.candidates(side, list);
        } else {
            for from in self.units(side).iter() {
                let (table, wanted) =
                    (self.rules.table(side, self.man(from).kind()), arrivals_of(from));
                // The tables tell what a unit can capture unless a rule lends it other powers.
                let is_hopeless = wanted.none()
                    && !self.rights.en_passant
                    && (!self.royals().has(from) || has_no_new_moves && !self.may_castle(side))
                    && (unjudged_in_passing.none()
                        || has_no_new_moves
                            && (table.victims(from, self.occupied()) & unjudged_in_passing).none());
                if !is_hopeless {
                    self.add_unit_candidates(side, from, list);
                }
            }
        }
        list.retain(|candidate| {
            let is_judged = match candidate.form {
                Form::Quiet | Form::Marking => true,
                Form::Capture if candidate.is_direct() => !unjudged.has(candidate.victim),
                Form::Capture => !unjudged_in_passing.has(candidate.victim),
                _ => false,
            };
            !is_judged || arrivals_of(candidate.from).has(candidate.to)
        });
    }

    /// The squares whose emptying may help to open a route to the enemy `king` or its flights.
    /// Taking a unit from any other square leaves a move as good as a direct one, at best.
    fn screens(&self, side: Side, king: Sq) -> S {
        let steps = self.rules.table(!side, self.man(king).kind()).leaps(king);
        let (occupied, mut screens) = (self.occupied() & !S::of(king), S::EMPTY);
        for target in (S::of(king) | (steps & !self.units(!side))).iter() {
            for from in self.aimed_at(side, target).iter() {
                for route in
                    self.rules.table(side, self.man(from).kind()).attack_routes(from, target)
                {
                    let blockers = route.empty & occupied;
                    screens |= if (blockers & self.units(!side) & !self.neutrals()).several() {
                        S::EMPTY
                    } else {
                        blockers
                    };
                }
            }
        }
        screens
    }
}
