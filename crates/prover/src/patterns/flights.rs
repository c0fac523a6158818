//! Completes a pattern: each move that would save the king is blocked, or leads to an attack.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::internal::Route;
use fairyland_rules::internal::{Candidate, Form, Kind, Lending, PackedUnit, Power};

use super::derive::{Deriver, FinalArmy};
use super::model::{Aftermath, Model, is_neutral};
use super::pattern::Pattern;

impl<'r, S: SquareSet> Deriver<'_, 'r, S> {
    /// Adds the pattern with the flights closed, once for each set of powers that the king may have.
    /// For a mate, it is in check from a `checker`.
    #[inline]
    pub(super) fn add_closed(
        &mut self,
        last: &FinalArmy<'_, 'r, S>,
        king: Sq,
        checker: Option<Kind>,
        pattern: Pattern<S>,
    ) {
        let (loser, own) = (self.model.loser, Power::of(self.royal.kind(), king));
        match self.model.premises.lending {
            Lending::Never => self.add_with_powers(last, king, &[own], pattern),
            Lending::ByPlace => self.add_by_lenders(last, king, pattern),
            Lending::ByAttackers(_) if self.checks_other_king(last, own) => {}
            Lending::ByAttackers(_) => {
                let lent = checker.filter(|_| self.model.mimics(loser));
                let power = lent.map_or(own, |kind| Power { kind, ..own });
                self.add_with_powers(last, king, &[power], pattern);
            }
        }
    }

    fn add_by_lenders(&mut self, last: &FinalArmy<'_, 'r, S>, king: Sq, pattern: Pattern<S>) {
        let (loser, royal) = (self.model.loser, (king, self.royal));
        let (mut lender, mut alone) = (PackedUnit::NONE, pattern);
        match self.model.rules.lender(loser, king) {
            Some(at) if last.army.squares.has(at) => {
                let unit = last.army.unit_on(self.state, at);
                lender = if is_neutral(unit) { unit } else { lender };
            }
            Some(at) => {
                alone.empty |= S::of(at);
                for number in (0..self.model.loser_kinds.len()).filter(|_| !pattern.empty.has(at)) {
                    let kind = self.model.loser_kinds[number];
                    let powers =
                        self.model.powers(loser, royal, PackedUnit::new(kind, loser.into()));
                    let (filled, lender) = (pattern.filled | S::of(at), Some((at, kind)));
                    self.add_with_powers(
                        last,
                        king,
                        &powers,
                        Pattern { filled, lender, ..pattern },
                    );
                }
            }
            None => {}
        }
        let powers = self.model.powers(loser, royal, lender);
        self.add_with_powers(last, king, &powers, alone);
    }

    /// Whether a power of the loser's king surely checks the other, which no last move may allow.
    #[inline]
    fn checks_other_king(&self, last: &FinalArmy<'_, 'r, S>, power: Power) -> bool {
        let (loser, Power { kind, origin, captures, .. }) = (self.model.loser, power);
        let leaps = self.model.rules.table(loser, kind).leaps(origin);
        self.model.premises.attacks_are_checks
            && captures
            && last
                .king
                .is_some_and(|at| (leaps & self.model.geometry(loser, origin, origin)).has(at))
    }

    #[inline]
    fn add_with_powers(
        &mut self,
        last: &FinalArmy<'_, 'r, S>,
        king: Sq,
        powers: &[Power],
        mut pattern: Pattern<S>,
    ) {
        self.work += 4;
        // A power from another square is lost if a unit stands there.
        let mut powers = powers.iter().filter(|power| power.origin == king);
        let is_closed = powers.all(|&power| {
            !self.checks_other_king(last, power) && self.close_flights(last, power, &mut pattern)
        });
        if !is_closed || !self.can_be_filled(last, king, &pattern) {
            return;
        }
        if self.limits.allow(king, pattern.filled, 0) {
            self.add(last, king, pattern);
        }
        let wanted = pattern.clauses.iter().fold(pattern.filled, |all, &clause| all | clause);
        (wanted & last.step.gifts)
            .iter()
            .for_each(|gift| self.add(last, king, pattern.with_gift(gift)));
    }

    #[inline]
    fn can_be_filled(&self, last: &FinalArmy<'_, 'r, S>, king: Sq, pattern: &Pattern<S>) -> bool {
        (pattern.filled & pattern.empty).none()
            && self.limits.allow(king, pattern.filled, u32::from(last.step.gifts.any()))
    }

    /// Adds to `pattern` what it takes to close the flights of one power. False if nothing can.
    #[inline]
    fn close_flights(
        &mut self,
        last: &FinalArmy<'_, 'r, S>,
        power: Power,
        pattern: &mut Pattern<S>,
    ) -> bool {
        let (loser, premises, king) = (self.model.loser, self.model.premises, power.origin);
        let (table, army) = (self.model.rules.table(loser, power.kind), last.army.squares);
        let allowed = self.model.geometry(loser, king, king);
        let only_if = |holds: bool, squares: S| if holds { squares & allowed } else { S::EMPTY };
        let free = only_if(power.moves && premises.has_quiet_flights, !army);
        let prey = army & !last.king.map_or(S::EMPTY, S::of);
        let prey = only_if(power.captures && premises.has_capturing_flights, prey);
        let leaps = (table.quiet_leaps(king) & free) | (table.leaps(king) & prey);
        let unguarded =
            if self.model.mimics(!loser) { S::EMPTY } else { !(last.cover.possible() | army) };
        let needs_contact = self.model.has_contacts();
        let mut left = leaps & !last.cover.open;
        // A unit that blocks one flight may give another its contact.
        loop {
            let flights =
                if needs_contact { self.model.touching(left, army | pattern.filled) } else { left };
            if flights.none() {
                break;
            }
            left &= !flights;
            pattern.filled |= flights & unguarded;
            if !self.can_be_filled(last, king, pattern) {
                return false;
            }
            let mut flights = (flights & !pattern.filled).iter();
            if flights.any(|flight| !self.close(last, (power, flight), S::EMPTY, pattern)) {
                return false;
            }
        }
        let others = table.possible_arrivals(king) & (free | prey) & !(leaps | last.cover.open);
        let is_other_flight = |it: &&Route<S>| {
            others.has(it.to)
                && (it.moves && free.has(it.to) || it.captures && prey.has(it.to))
                && it.victim == it.to
                && it.marks[0].is_none()
                && ((it.empty & army) | (it.occupied & !army)).none()
        };
        needs_contact
            || others.none()
            || !self.can_be_filled(last, king, pattern)
            || table.routes(king).iter().filter(is_other_flight).all(|route| {
                self.close(last, (power, route.to), route.empty & !S::of(king), pattern)
            })
    }

    /// Closes one flight, to which the king passes over `way`. False if nothing can.
    #[inline]
    fn close(
        &mut self,
        last: &FinalArmy<'_, 'r, S>,
        (power, flight): (Power, Sq),
        way: S,
        pattern: &mut Pattern<S>,
    ) -> bool {
        let (army, king) = (last.army.squares, power.origin);
        let mut closers = (way | S::of(flight)) & !army;
        if (closers & pattern.filled).any() {
            return true;
        }
        for attack in last.attackers.iter().flat_map(|attacker| attacker.attacks(flight)) {
            if (attack.empty & army).none() && !attack.occupied.has(king) {
                match (attack.occupied & !army).first() {
                    Some(hurdle) => closers |= S::of(hurdle),
                    None => return true,
                }
            }
        }
        if let Some(other_king) = last.king.filter(|_| self.model.mimics(!self.model.loser)) {
            let lenders = self.discovered_lenders(other_king, [king, flight]);
            if (lenders & last.army.those(self.state, is_neutral)).any() {
                return true;
            }
            closers |= lenders & !army;
        }
        army.has(flight) && !self.is_plain_capture(last, power, flight)
            || pattern.require_one_of(closers)
    }

    /// Where a unit of the loser's must stand if the king's step is to expose the other king to it,
    /// which would then guard the flight with that unit's powers.
    fn discovered_lenders(&self, other_king: Sq, [king, flight]: [Sq; 2]) -> S {
        let (rules, loser) = (self.model.rules, self.model.loser);
        let guards =
            |&&kind: &&Kind| rules.table(!loser, kind).possible_victims(other_king).has(flight);
        let lenders = self.model.loser_kinds.iter().filter(guards).map(|&kind| {
            let table = rules.table(loser, kind);
            table.sources(other_king).filter(|from| {
                table.attack_routes(from, other_king).iter().any(|it| {
                    (it.empty.has(king) || it.occupied.has(flight)) && !it.empty.has(flight)
                })
            })
        });
        lenders.fold(S::EMPTY, |all, more| all | more) & !(S::of(king) | S::of(flight))
    }

    /// Whether a king that captures on `flight` stays there, and meets no attack that is new.
    fn is_plain_capture(&mut self, last: &FinalArmy<'_, 'r, S>, power: Power, flight: Sq) -> bool {
        let (rules, loser) = (self.model.rules, self.model.loser);
        if last.army.squares.iter().any(|at| rules.lender(!loser, at) == Some(flight)) {
            return false;
        }
        let capture = Candidate::new(Form::Capture, power.kind, power.origin, flight);
        let parties = [self.royal, last.army.unit_on(self.state, flight)];
        let Some(Aftermath { capturer, victim }) =
            self.model.after_capture(loser, capture, parties)
        else {
            return false;
        };
        let is_foreseen =
            self.model.premises.lending == Lending::Never && !self.model.needs_hurdles;
        let is_harmless = |&(unit, squares): &(PackedUnit, S)| {
            is_foreseen && (squares & rules.table(!loser, unit.kind()).sources(flight)).none()
        };
        !capturer.is_empty()
            && capturer.iter().all(|&(_, squares)| squares == S::of(flight))
            && victim.iter().all(is_harmless)
    }
}

/// By square: the leaps that save a king there whatever checks it, if they end on an empty square
/// that is not attacked and has any contact that it needs.
pub(super) fn sure_flights<S: SquareSet>(model: &mut Model<'_, S>, royal: PackedUnit) -> Vec<S> {
    let (rules, loser) = (model.rules, model.loser);
    let is_sure =
        model.premises.has_quiet_flights && !(model.mimics(loser) || model.mimics(!loser));
    let flights = |king| {
        if !is_sure || rules.lender(loser, king).is_some() {
            return S::EMPTY;
        }
        let powers = model.powers(loser, (king, royal), PackedUnit::NONE);
        let own = powers.iter().filter(|power| power.moves && power.origin == king);
        own.fold(S::EMPTY, |all, power| all | rules.table(loser, power.kind).quiet_leaps(king))
            & model.geometry(loser, king, king)
    };
    rules.squares.iter().map(flights).collect()
}
