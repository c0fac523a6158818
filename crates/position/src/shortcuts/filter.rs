//! The shortlist where rules have hooks: as much of it as their guarantees allow.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;

use crate::shortcuts::shortlist::{Aim, Shortlist, UnitMoves};
use crate::{Candidate, Form, Guarantees, MoveList, State};

/// What tells the moves that may reach an aim from the others.
#[derive(Default)]
struct MoveFilter<S> {
    /// For direct quiet moves.
    shortlist: Shortlist<S>,
    /// The same before the flights were looked at, if captures are judged by that.
    checkers: Shortlist<S>,
    captures: Captures,
    /// A capture in passing is judged as a direct move, unless its victim is one of these.
    unjudged_in_passing: S,
    /// The units of which no move is judged.
    unsettled: S,
    /// The enemy king, if a swap checks it only by moving it or by the unit that swaps.
    swap_target: Option<Sq>,
}

/// How direct captures are judged.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Captures {
    AsQuietMoves,
    /// They may close a flight in ways of their own, but check only as plain ones do.
    ByCheck,
    #[default]
    NotAtAll,
}

#[inline]
fn arrivals_of<S: SquareSet>(shortlist: &[UnitMoves<S>], from: Sq) -> S {
    shortlist.iter().find(|entry| entry.from == from).map_or(S::EMPTY, |entry| entry.arrivals)
}

impl<S: SquareSet> MoveFilter<S> {
    /// Where a unit's quiet moves and its direct captures may end.
    #[inline]
    fn arrivals(&self, from: Sq) -> [S; 2] {
        if self.unsettled.has(from) {
            return [!S::EMPTY; 2];
        }
        let quiet = arrivals_of(&self.shortlist, from);
        match self.captures {
            Captures::AsQuietMoves => [quiet; 2],
            Captures::ByCheck => [quiet, arrivals_of(&self.checkers, from)],
            Captures::NotAtAll => [quiet, !S::EMPTY],
        }
    }

    #[inline]
    fn keeps(&self, candidate: &Candidate, [quiet, captures]: [S; 2]) -> bool {
        match candidate.form {
            Form::Quiet | Form::Marking => quiet.has(candidate.to),
            Form::Capture if candidate.is_direct() => captures.has(candidate.to),
            Form::Capture => {
                self.unjudged_in_passing.has(candidate.victim) || quiet.has(candidate.to)
            }
            _ => true,
        }
    }
}

impl<S: SquareSet> State<'_, S> {
    pub(crate) fn shortlist_by_layers(&mut self, side: Side, aim: Aim, list: &mut MoveList) {
        let mut filter = MoveFilter::default();
        if !self.build_filter(side, aim, &mut filter) {
            return self.candidates(side, list);
        }
        for from in self.units_to_try(side, &filter).iter() {
            let arrivals = filter.arrivals(from);
            if !self.keeps_no_move(side, from, &filter, arrivals) {
                let start = list.len();
                let mut kept = start;
                self.add_unit_candidates_within(side, from, arrivals[0], list);
                for at in start..list.len() {
                    list[kept] = list[at];
                    kept += usize::from(match filter.swap_target {
                        Some(king) if list[at].form == Form::Swap => {
                            self.may_check_by_swap(side, king, list[at])
                        }
                        _ => filter.keeps(&list[at], arrivals),
                    });
                }
                list.truncate(kept);
            }
        }
        self.keep_selected(side, list);
    }

    /// False if the rules do not guarantee enough to rule out any move.
    #[inline(always)]
    fn build_filter(&mut self, side: Side, aim: Aim, filter: &mut MoveFilter<S>) -> bool {
        let has = |wanted| self.rules.guarantees.include(wanted);
        let (by_tables, plain_captures) =
            (has(Guarantees::CHECKS_NEED_ATTACKS), has(Guarantees::PLAIN_CAPTURES));
        let (is_for_king, king) = (matches!(aim, Aim::Check | Aim::Mate), self.king(!side));
        let is_foreseen = self.rules.foresees_checks && is_for_king;
        if !(by_tables && has(Guarantees::LOCAL_QUIET_MOVES) || is_foreseen) {
            return false;
        }
        let judges_captures =
            plain_captures || by_tables && is_for_king && has(Guarantees::LOCAL_CAPTURES);
        // A unit that a capture adds could be the hurdle of a check.
        let captures_check_plainly = by_tables
            && is_for_king
            && has(Guarantees::NO_NEW_ATTACKERS)
            && !self.rules.needs_hurdles
            && self.neutrals().none();
        let passes_nothing = has(Guarantees::TABLE_MOVES) && !self.rules.captures_in_passing;
        let Some(unsettled) = self.unsettled_units(side) else { return false };
        if !is_for_king && self.is_unsettled(!side) {
            return false;
        }
        filter.unsettled = unsettled;
        let are_swaps_plain = has(Guarantees::ORTHODOX_CHECKS.and(Guarantees::PLAIN_EFFECTS))
            && !self.rules.needs_hurdles
            && (unsettled | self.neutrals()).none();
        filter.swap_target = king.filter(|_| is_for_king && are_swaps_plain);
        let shortlist = &mut filter.shortlist;
        match king {
            _ if by_tables && self.fill_shortlist(side, aim, shortlist) => {}
            Some(king) if !by_tables => *shortlist = self.foreseen_checkers(side, king),
            _ => return false,
        }
        if judges_captures {
            filter.captures = Captures::AsQuietMoves;
        } else if captures_check_plainly {
            filter.captures = Captures::ByCheck;
            filter.checkers.extend_from_slice(shortlist);
        }
        self.require_closing_flights(side, aim, shortlist);
        filter.unjudged_in_passing = if passes_nothing { S::EMPTY } else { self.occupied() };
        let Some(king) = king else { return true };
        if by_tables && is_for_king && !shortlist.is_empty() {
            self.require_attack(side, king, shortlist);
        }
        if self.neutrals().has(king) {
            // The side that mates a neutral king can move it too.
            shortlist.insert(0, self.unit_moves(side, king, !S::EMPTY));
        } else if !passes_nothing && plain_captures && by_tables && is_for_king {
            filter.unjudged_in_passing &= self.screens(side, king);
        }
        true
    }

    /// A swap empties no square, so it discovers nothing.
    fn may_check_by_swap(
        &self,
        side: Side,
        king: Sq,
        Candidate { from, to, .. }: Candidate,
    ) -> bool {
        let checks = |unit: Sq, at| {
            let kind = self.unit_on(unit).kind();
            self.units(side).has(unit) && self.rules.posts(side, king)[kind.index()].has(at)
        };
        to == king || checks(from, to) || checks(to, from)
    }

    /// The units that may have a move that the filter keeps.
    #[inline(always)]
    fn units_to_try(&self, side: Side, filter: &MoveFilter<S>) -> S {
        let listed =
            S::from_squares(filter.shortlist.iter().chain(&filter.checkers).map(|it| it.from));
        let is_all_judged = filter.captures != Captures::NotAtAll
            && filter.unjudged_in_passing.none()
            && !self.may_move_indirectly();
        self.units(side)
            & if is_all_judged { listed | self.royals() | filter.unsettled } else { !S::EMPTY }
    }

    /// Whether any unit might swap, or capture en passant.
    #[inline(always)]
    fn may_move_indirectly(&self) -> bool {
        self.rights.en_passant || !self.rules.guarantees.include(Guarantees::NO_SWAPS)
    }

    /// Whether the unit on `from` surely has no move that the filter keeps.
    #[inline(always)]
    fn keeps_no_move(
        &self,
        side: Side,
        from: Sq,
        filter: &MoveFilter<S>,
        [quiet, captures]: [S; 2],
    ) -> bool {
        let has = |wanted| self.rules.guarantees.include(wanted);
        let may_castle = self.may_castle(side) || !has(Guarantees::ORTHODOX_CASTLING);
        if self.may_move_indirectly() || self.royals().has(from) && may_castle {
            return false;
        }
        let victims = (captures | filter.unjudged_in_passing) & self.units(!side);
        let table = self.rules.table(side, self.unit_on(from).kind());
        if (quiet | victims).none() {
            true
        } else if has(Guarantees::NO_NEW_MOVES) {
            let (moves, takes) = table.reach(from, self.occupied());
            ((moves & quiet & !self.occupied()) | (takes & victims)).none()
                && !table.specials(from).iter().any(|it| quiet.has(it.to) || victims.has(it.victim))
        } else {
            quiet.none()
                && has(Guarantees::NO_NEW_VICTIMS)
                && (table.victims(from, self.occupied()) & victims).none()
        }
    }

    /// The squares whose emptying may help to open a route to the enemy `king` or its flights.
    /// Taking a unit from any other square leaves a move as good as a direct one, at best.
    fn screens(&self, side: Side, king: Sq) -> S {
        let steps = self.rules.table(!side, self.unit_on(king).kind()).leaps(king);
        let (occupied, mut screens) = (self.occupied() & !S::of(king), S::EMPTY);
        for target in (S::of(king) | (steps & !self.units(!side))).iter() {
            for from in self.aimed_at(side, target).iter() {
                for route in
                    self.rules.table(side, self.unit_on(from).kind()).attack_routes(from, target)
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
