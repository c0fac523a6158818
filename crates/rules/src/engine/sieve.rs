//! The shortlist where rules have hooks: as much of it as their guarantees allow.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;

use super::shortlist::{Aim, Hope, Hopes};
use super::{Candidate, Form, Guarantees, MoveList, State};

/// What tells the moves that may reach an aim from the others.
#[derive(Default)]
struct Sieve<S> {
    /// For direct quiet moves.
    hopes: Hopes<S>,
    /// The same before the flights were looked at, if captures are judged by that.
    checkers: Hopes<S>,
    captures: Captures,
    /// A capture in passing is judged as a direct move, unless its victim is one of these.
    unjudged_in_passing: S,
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
fn arrivals_of<S: SquareSet>(hopes: &[Hope<S>], from: Sq) -> S {
    hopes.iter().find(|hope| hope.from == from).map_or(S::EMPTY, |hope| hope.arrivals)
}

impl<S: SquareSet> Sieve<S> {
    /// Where a unit's quiet moves and its direct captures may end.
    #[inline]
    fn arrivals(&self, from: Sq) -> [S; 2] {
        let quiet = arrivals_of(&self.hopes, from);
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
    pub(super) fn shortlist_by_layers(&mut self, side: Side, aim: Aim, list: &mut MoveList) {
        let mut sieve = Sieve::default();
        if !self.weave(side, aim, &mut sieve) {
            return self.candidates(side, list);
        }
        if self.rules.selects(side) {
            self.candidates(side, list);
            return list.retain(|candidate| sieve.keeps(candidate, sieve.arrivals(candidate.from)));
        }
        for from in self.worth_a_look(side, &sieve).iter() {
            let arrivals = sieve.arrivals(from);
            if !self.is_hopeless(side, from, &sieve, arrivals) {
                let start = list.len();
                let mut kept = start;
                self.add_unit_candidates_within(side, from, arrivals[0], list);
                for at in start..list.len() {
                    list[kept] = list[at];
                    kept += usize::from(sieve.keeps(&list[at], arrivals));
                }
                list.truncate(kept);
            }
        }
    }

    /// False if the rules do not guarantee enough to rule out any move.
    #[inline(always)]
    fn weave(&mut self, side: Side, aim: Aim, sieve: &mut Sieve<S>) -> bool {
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
        if self.is_unsettled(side) || !is_for_king && self.is_unsettled(!side) {
            return false;
        }
        let hopes = &mut sieve.hopes;
        match king {
            _ if by_tables && self.find_hopes(side, aim, hopes) => {}
            Some(king) if !by_tables => *hopes = self.foreseen_checkers(side, king),
            _ => return false,
        }
        if judges_captures {
            sieve.captures = Captures::AsQuietMoves;
        } else if captures_check_plainly {
            sieve.captures = Captures::ByCheck;
            sieve.checkers.extend_from_slice(hopes);
        }
        self.require_closing_flights(side, aim, hopes);
        sieve.unjudged_in_passing = if passes_nothing { S::EMPTY } else { self.units(!side) };
        let Some(king) = king else { return true };
        if by_tables && is_for_king && !hopes.is_empty() {
            self.require_attack(side, king, hopes);
        }
        if self.neutrals().has(king) {
            // The side that mates a neutral king can move it too.
            hopes.insert(0, self.hope(side, king, !S::EMPTY));
        } else if !passes_nothing && plain_captures && by_tables && is_for_king {
            sieve.unjudged_in_passing &= self.screens(side, king);
        }
        true
    }

    /// The units that may have a move that the sieve keeps.
    #[inline(always)]
    fn worth_a_look(&self, side: Side, sieve: &Sieve<S>) -> S {
        let hoping = S::from_squares(sieve.hopes.iter().chain(&sieve.checkers).map(|it| it.from));
        let is_all_judged = sieve.captures != Captures::NotAtAll
            && sieve.unjudged_in_passing.none()
            && !self.may_move_indirectly();
        self.units(side) & if is_all_judged { hoping | self.royals() } else { !S::EMPTY }
    }

    /// Whether any unit might swap, or capture en passant.
    #[inline(always)]
    fn may_move_indirectly(&self) -> bool {
        self.rights.en_passant || !self.rules.guarantees.include(Guarantees::NO_SWAPS)
    }

    /// Whether the unit on `from` surely has no move that the sieve keeps.
    #[inline(always)]
    fn is_hopeless(
        &self,
        side: Side,
        from: Sq,
        sieve: &Sieve<S>,
        [quiet, captures]: [S; 2],
    ) -> bool {
        let has = |wanted| self.rules.guarantees.include(wanted);
        let may_castle = self.may_castle(side) || !has(Guarantees::ORTHODOX_CASTLING);
        if self.may_move_indirectly() || self.royals().has(from) && may_castle {
            return false;
        }
        let victims = (captures | sieve.unjudged_in_passing) & self.units(!side);
        let table = self.rules.table(side, self.man(from).kind());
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
