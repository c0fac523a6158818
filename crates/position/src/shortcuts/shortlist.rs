//! The last ply: dropping, without playing them, moves that provably miss the goal.
//!
//! Direct moves are judged, those that empty one square and fill another, and captures in passing
//! whose victim is in nobody's way. All others stay on the list. `filter` does this under conditions.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;
use smallvec::SmallVec;

use crate::{Guarantees, Kind, MoveList, State};

/// What the last move is to bring about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// Check.
    Check,
    /// Mate.
    Mate,
    /// Stalemate.
    Stalemate,
    /// Every reply gives check, as when it is to be forced to mate.
    OnlyCheckingReplies,
}

/// A unit, and the arrivals of its direct moves that may still reach the aim.
#[derive(Clone, Copy)]
pub(crate) struct UnitMoves<S> {
    pub(crate) from: Sq,
    pub(crate) kind: Kind,
    pub(crate) arrivals: S,
}

pub(crate) type Shortlist<S> = SmallVec<[UnitMoves<S>; 16]>;

/// Cuts each unit's arrivals down to `allowed`, and drops the units that have none left.
#[inline(always)]
pub(crate) fn narrow<S: SquareSet>(
    shortlist: &mut Shortlist<S>,
    mut allowed: impl FnMut(&UnitMoves<S>) -> S,
) {
    let (all, mut kept) = (shortlist.as_mut_slice(), 0);
    for at in 0..all.len() {
        let entry = UnitMoves { arrivals: all[at].arrivals & allowed(&all[at]), ..all[at] };
        all[kept] = entry;
        kept += usize::from(entry.arrivals.any());
    }
    shortlist.truncate(kept);
}

impl<S: SquareSet> State<'_, S> {
    /// As [`candidates`](Self::candidates), less some that provably miss `aim`.
    #[doc(hidden)]
    #[inline]
    pub fn shortlist(&mut self, side: Side, aim: Aim, list: &mut MoveList) {
        if !self.rules.is_simple {
            return self.shortlist_by_layers(side, aim, list);
        }
        let mut shortlist = Shortlist::new();
        if self.fill_shortlist(side, aim, &mut shortlist) {
            self.require_closing_flights(side, aim, &mut shortlist);
            self.add_shortlisted_moves(side, &shortlist, list);
        } else {
            self.candidates(side, list);
        }
    }

    /// The kernel of every search for a mate.
    #[inline]
    pub fn has_mate_in_one(&mut self, side: Side) -> bool {
        self.with_list(|state, list| {
            state.shortlist(side, Aim::Mate, list);
            list.iter().any(|&last| state.can_mate_with(side, last))
        })
    }

    /// The direct moves that may reach `aim`, flights aside. False if none can be ruled out.
    #[inline(always)]
    pub(crate) fn fill_shortlist(
        &self,
        side: Side,
        aim: Aim,
        shortlist: &mut Shortlist<S>,
    ) -> bool {
        match (aim, self.king(!side)) {
            (Aim::Check | Aim::Mate, None) => {}
            (Aim::Check | Aim::Mate, Some(king)) => self.add_checkers(side, king, shortlist),
            (Aim::Stalemate | Aim::OnlyCheckingReplies, _) => {
                // A selection always leaves some move, but perhaps none of the spare ones.
                let is_selected = aim == Aim::OnlyCheckingReplies && self.rules.selects(!side);
                if is_selected || !self.rules.guarantees.include(Guarantees::FREE_CHECKLESS_MOVES) {
                    return false;
                }
                shortlist.extend(
                    self.units(side).iter().map(|from| self.unit_moves(side, from, !S::EMPTY)),
                );
                self.require_spoiling_spare_moves(side, aim == Aim::OnlyCheckingReplies, shortlist);
            }
        }
        true
    }

    /// Whether `side`'s next move may have effects beyond what the guarantees say.
    #[inline]
    pub fn is_unsettled(&mut self, side: Side) -> bool {
        self.unsettled_units(side).is_none_or(SquareSet::any)
    }

    /// The units of `side` whose moves may, or `None` if that holds for any move.
    #[inline]
    pub(crate) fn unsettled_units(&mut self, side: Side) -> Option<S> {
        let hooks = &self.rules.hooks;
        if hooks.unsettled.iter().any(|hook| hook(self, side)) {
            return None;
        }
        let units = hooks.unsettled_units.iter().fold(S::EMPTY, |all, hook| all | hook(self, side));
        Some(units & self.units(side))
    }

    #[inline(always)]
    pub(crate) fn unit_moves(&self, side: Side, from: Sq, arrivals: S) -> UnitMoves<S> {
        let kind = self.unit_on(from).kind();
        let has_no_others =
            self.rules.is_simple || self.rules.guarantees.include(Guarantees::NO_NEW_MOVES);
        let possible = if has_no_others {
            self.rules.table(side, kind).possible_arrivals(from)
        } else {
            !S::EMPTY
        };
        UnitMoves { from, kind, arrivals: arrivals & possible }
    }

    fn add_shortlisted_moves(&mut self, side: Side, shortlist: &Shortlist<S>, list: &mut MoveList) {
        let king = self.king(side);
        for &UnitMoves { from, arrivals, .. } in shortlist {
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
            list.retain(|entry| match entry.is_direct() {
                true if entry.from == king => self.is_safe_for_king(side, king, entry.to),
                true => !exposure.arrivals(entry.from).has(entry.to),
                false => self.is_safe(side, *entry),
            });
        }
        if let Some(king) = king {
            self.add_safe_castlings(side, king, list);
        }
        self.keep_selected(side, list);
    }

    #[inline]
    pub(crate) fn keep_selected(&mut self, side: Side, list: &mut MoveList) {
        if !list.is_empty() && self.rules.selects(side) {
            self.with_list(|state, selected| {
                state.candidates(side, selected);
                list.retain(|entry| selected.contains(entry));
            });
        }
    }
}
