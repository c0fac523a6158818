//! Lists an army's patterns: for each step and each square of the king, each way to give check.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Piece;
use fairyland_rules::internal::{Ending, Guarantees, Lending, PackedUnit, Power, Powers, State};
use smallvec::SmallVec;

use super::army::Army;
use super::attackers::{Attacker, Attackers, Cover, HurdleSquares};
use super::limits::{Limits, Need};
use super::model::{Model, is_neutral};
use super::pattern::{Demand, Pattern, Wildcard};
use super::steps::{End, Step, Steps};

/// With more demands for one square, comparing them costs more than trying the moves.
pub(super) const MOST_DEMANDS: usize = u8::MAX as usize;

/// The army after its last move.
pub(super) struct FinalArmy<'a, 'r, S> {
    pub(super) army: &'a Army<S>,
    pub(super) attackers: &'a [Attacker<'r, S>],
    pub(super) cover: Cover<S>,
    pub(super) king: Option<Sq>,
    /// That move.
    pub(super) step: &'a Step<S>,
    /// Where the army stood before it.
    before: S,
}

/// An army one of whose units is about to move.
struct Departure<'a, 'r, S> {
    army: &'a Army<S>,
    attackers: &'a [Attacker<'r, S>],
    /// That of the other units, once it has left.
    cover: Cover<S>,
    /// The squares to which its leaving opens a route.
    discovered: S,
}

pub(super) struct Deriver<'a, 'r, S> {
    pub(super) model: &'a mut Model<'r, S>,
    pub(super) state: &'a State<'a, S>,
    /// The loser's king.
    pub(super) royal: PackedUnit,
    /// By square: the steps that surely save it there, unless they are blocked or attacked.
    pub(super) flights: &'a [S],
    pub(super) limits: &'a Limits<S>,
    /// The king's squares to list patterns for. One for which that is given up is taken out.
    pub(super) kings: S,
    /// By square.
    pub(super) found: &'a mut [Vec<Demand<S>>],
    pub(super) wildcards: &'a mut Vec<Wildcard<S>>,
    pub(super) hurdles: &'a mut HurdleSquares<S>,
    /// A rough count of what it has done.
    pub(super) work: u32,
}

impl<'r, S: SquareSet> Deriver<'_, 'r, S> {
    pub(super) fn derive(&mut self, steps: &mut Steps<S>, army: &Army<S>) {
        let (state, winner) = (self.state, !self.model.loser);
        let king = army.those(state, PackedUnit::is_royal).first();
        let is_king = |unit: PackedUnit| *state.rules.piece(unit.kind()) == Piece::KING;
        // Kings that move as their attackers cannot stand side by side, but other pieces may.
        if matches!(self.model.premises.lending, Lending::ByAttackers(_))
            && !(is_king(self.royal)
                && king.is_none_or(|at| is_king(army.unit_on(state, at)))
                && self.model.has_plain_quiet_moves
                && self.model.has_plain_capturers)
        {
            self.kings = S::EMPTY;
            return;
        }
        let (attackers, neutrals) = (self.attackers(army), army.those(state, is_neutral));
        let standing: SmallVec<[S; 16]> =
            attackers.iter().map(|it| it.cover(army.squares).open).collect();
        for from in army.squares.iter() {
            let (cover, discovered) = (Cover::<S>::default(), S::EMPTY);
            let mut departure = Departure { army, attackers: &attackers[..], cover, discovered };
            for (attacker, &open) in attackers.iter().zip(&standing) {
                if attacker.square != from {
                    let cover = attacker.cover(army.squares & !S::of(from));
                    departure.cover = departure.cover.and(cover);
                    departure.discovered |= cover.open & !open;
                }
            }
            self.hurdles.forget(self.flights.len());
            self.work += attackers.len() as u32;
            let unit = army.unit_on(state, from);
            let own: Powers = self.powers(army, from);
            let lenders = if unit.is_royal() && self.model.mimics(winner) {
                self.model.loser_kinds.len()
            } else {
                0
            };
            for number in 0..own.len() + lenders {
                let lent =
                    usize::checked_sub(number, own.len()).map(|at| self.model.loser_kinds[at]);
                let power = lent.map_or_else(|| own[number], |kind| Power::of(kind, from));
                for step in steps.of(self.model, (from, unit), power, lent.is_some()) {
                    self.add_step(&departure, step, None, neutrals);
                    for taken in (step.victims & neutrals).iter() {
                        self.add_step(&departure, step, Some(taken), neutrals);
                    }
                }
            }
        }
        let Some(king) = king else { return };
        for corner in self.model.castling_corners(winner, king, army.squares).iter() {
            let castling = Wildcard::<S>::castling(winner, king, corner);
            self.wildcards.extend((castling.empty & army.squares).none().then_some(castling));
        }
    }

    #[inline]
    fn powers(&mut self, army: &Army<S>, square: Sq) -> Powers {
        let winner = !self.model.loser;
        let lender = self.model.rules.lender(winner, square).filter(|&at| army.squares.has(at));
        let lender = lender.map_or(PackedUnit::NONE, |at| army.unit_on(self.state, at));
        self.model.powers(winner, (square, army.unit_on(self.state, square)), lender)
    }

    fn attackers(&mut self, army: &Army<S>) -> Attackers<'r, S> {
        let mut attackers = Attackers::new();
        army.squares.iter().for_each(|square| self.add_attackers(army, square, &mut attackers));
        attackers
    }

    #[inline]
    fn add_attackers(&mut self, army: &Army<S>, square: Sq, attackers: &mut Attackers<'r, S>) {
        for &power in self.powers(army, square).iter().filter(|it| it.captures) {
            attackers.push(Attacker::new(self.model, square, power));
        }
    }

    /// Adds the patterns of one step, in which the neutral unit on `taken` is captured, if any.
    #[inline(always)]
    fn add_step(
        &mut self,
        start: &Departure<'_, 'r, S>,
        step: &Step<S>,
        taken: Option<Sq>,
        neutrals: S,
    ) {
        self.work += 2;
        let others = start.army.squares & !S::of(step.from);
        let mut ways = step.ways.iter().filter(|way| {
            (way.empty & others).none() && way.victim.filter(|&at| others.has(at)) == taken
        });
        let arrival = match step.end {
            End::Checking(..) if neutrals.any() => None,
            // A neutral victim that comes back would change the army twice.
            _ if taken.is_some() && self.model.has_rebirths => None,
            End::Unknown => None,
            End::On(square, unit) | End::Checking(square, unit) => Some(Some((square, unit))),
            End::Lost => Some(None),
        };
        let Some(arrival) = arrival else {
            let may_take_king = self.model.may_take_kings();
            return self.wildcards.extend(ways.map(|way| Wildcard::of(way, others, may_take_king)));
        };
        let filled = S::from_squares(arrival.map(|it| it.0));
        let mut kings = self.kings & !(start.army.squares | filled);
        if taken.is_none() && !self.model.changes_loans(step.from, filled, others) {
            kings = self.likely_kings(start, step, filled, kings);
        }
        if kings.any() && ways.next().is_some() {
            self.add_patterns(start, (step, arrival), taken, kings);
        }
    }

    /// Those of `kings` that a step to `arrival` may check, and leave few enough flights.
    #[inline(always)]
    fn likely_kings(
        &mut self,
        start: &Departure<'_, 'r, S>,
        step: &Step<S>,
        arrival: S,
        mut kings: S,
    ) -> S {
        let others = start.army.squares & !S::of(step.from);
        let (army, model) = (others | arrival, &*self.model);
        let movers = || step.powers.iter().map(|&it| Attacker::new(model, arrival.lowest(), it));
        let mover = movers().fold(Cover::default(), |all, it| all.and(it.cover(army)));
        if self.model.ending == Ending::Mate {
            let clears = (step.victims & !arrival).any();
            let may_stand = clears || !self.model.premises.attacks_are_checks;
            kings &= mover.possible()
                | start.discovered
                | if may_stand { start.cover.possible() } else { start.cover.irregular };
        }
        if matches!(step.end, End::Checking(..)) {
            return kings;
        }
        let cover = start.cover.and(mover);
        let (limits, hurdles, work) = (self.limits, &mut *self.hurdles, &mut self.work);
        *work += kings.count() / 2;
        kings.filter(|king| {
            let mut flights = self.flights[usize::from(king)] & !(cover.open | army);
            if model.has_contacts() && flights.any() {
                flights = model.touching(flights, army);
            }
            let mut need = Need::of(flights & !cover.irregular);
            let spared =
                u32::from(step.gifts.any() && (flights & (step.gifts | cover.irregular)).any());
            limits.allow(king, need.filled, spared)
                && (flights & cover.irregular).iter().all(|flight| {
                    *work += 2;
                    let standing = hurdles.of(start.attackers, others, flight);
                    let closers =
                        movers().fold(standing, |all, it| all | it.hurdle_squares(army, flight));
                    (closers & army).any() || {
                        need.add((closers | S::of(flight)) & !S::of(king), limits.homes);
                        limits.allow(king, need.filled, spared)
                    }
                })
        })
    }

    #[inline(never)]
    fn add_patterns(
        &mut self,
        &Departure { army, attackers: before, .. }: &Departure<'_, 'r, S>,
        (step, arrival): (&Step<S>, Option<(Sq, PackedUnit)>),
        taken: Option<Sq>,
        kings: S,
    ) {
        let (state, blank) = (self.state, Pattern::taking(taken));
        self.work += 6 + 2 * before.len() as u32;
        let mut after = army.without(state, step.from);
        if let Some(taken) = taken {
            after = after.without(state, taken);
        }
        let stayed = after.squares;
        if let Some((at, unit)) = arrival {
            let Some(larger) = after.with(at, unit) else { return };
            after = larger;
        }
        let mut attackers = Attackers::new();
        let arrived = after.squares & !stayed;
        if self.model.has_lenders
            && (taken.is_some() || self.model.changes_loans(step.from, arrived, stayed))
        {
            after.squares.iter().for_each(|at| self.add_attackers(&after, at, &mut attackers));
        } else {
            attackers.extend(before.iter().filter(|it| stayed.has(it.square)).copied());
            let mover = |&power| Attacker::new(self.model, arrived.lowest(), power);
            attackers.extend(step.powers.iter().map(mover));
        }
        let last = FinalArmy {
            army: &after,
            attackers: &attackers,
            cover: Cover::of(&attackers, after.squares),
            king: after.those(state, PackedUnit::is_royal).first(),
            step,
            before: army.squares,
        };
        if self.model.ending == Ending::Stalemate {
            return kings.iter().for_each(|king| self.add_closed(&last, king, None, blank));
        }
        let (vacated, filled) = (army.squares & !stayed, arrived | step.gifts);
        for attacker in &attackers {
            let checked = kings & last.cover.possible() & attacker.cover(after.squares).possible();
            let is_old = checked.any()
                && self.model.premises.attacks_are_checks
                && stayed.has(attacker.square)
                && before.iter().any(|it| it.is_same(attacker));
            for king in checked.iter() {
                for attack in attacker.attacks(king).filter(|it| (it.empty & after.squares).none())
                {
                    let mut pattern = Pattern {
                        empty: attack.empty,
                        filled: attack.occupied & !after.squares,
                        ..blank
                    };
                    // The loser was not in check before the step, so the step opens this route.
                    if is_old && ((attack.empty & vacated) | (attack.occupied & filled)).none() {
                        pattern.openers = attack.empty & step.victims;
                        if pattern.openers.none() {
                            continue;
                        }
                    }
                    self.add_check(&last, king, (attacker, attack.to), pattern);
                }
            }
        }
    }

    /// Adds the patterns of a check by which the attacker would land on `to`.
    #[inline]
    fn add_check(
        &mut self,
        last: &FinalArmy<'_, 'r, S>,
        king: Sq,
        (attacker, to): (&Attacker<'r, S>, Sq),
        pattern: Pattern<S>,
    ) {
        if matches!(last.step.end, End::Checking(..)) {
            return self.add(last, king, pattern);
        }
        let is_plain = self.model.rules.guarantees.include(Guarantees::PLAIN_EFFECTS);
        let contacts = self.model.contacts(!self.model.loser, to).filter(|_| is_plain);
        let contacts = contacts.map(|it| it & !(S::of(king) | S::of(attacker.square)));
        match contacts.filter(|&it| (it & (last.army.squares | pattern.filled)).none()) {
            None => self.add_closed(last, king, Some(attacker.kind), pattern),
            Some(contacts) => {
                for filled in
                    (contacts & !pattern.empty).iter().map(|at| pattern.filled | S::of(at))
                {
                    self.add_closed(last, king, Some(attacker.kind), Pattern { filled, ..pattern });
                }
            }
        }
    }

    /// Lists what a complete pattern demands, by each way of its step.
    pub(super) fn add(&mut self, last: &FinalArmy<'_, 'r, S>, king: Sq, pattern: Pattern<S>) {
        let found = &mut self.found[usize::from(king)];
        for demand in pattern.demands(last.step, (last.before, king), self.model.may_take_kings()) {
            self.work += 2;
            if !self.limits.allow_demand(king, &demand)
                || found.last_mut().is_some_and(|known| known.absorb(&demand))
            {
                continue;
            }
            if found.len() == MOST_DEMANDS {
                self.kings &= !S::of(king);
                return;
            }
            found.push(demand);
        }
    }
}
