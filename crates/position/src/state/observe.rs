//! Who observes, attacks and checks whom, found from the reversed graphs.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;
use smallvec::smallvec;

use crate::Cause;
use crate::board::placement::Rights;
use crate::{Candidate, Form, Guarantees, Kind, Power, PowerQuery, PowerStep, Powers, State};

/// How many layers have a say in an observation. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sight {
    /// `reaches` and `powers`.
    Geometry,
    /// `may_act` and `observes`.
    Active,
    /// `may_move` and `may_take`.
    Capture,
    /// `threatens`.
    Threat,
    /// `checks`.
    Check,
}

impl<S: SquareSet> State<'_, S> {
    /// The units of `side` whose own tables attack `target` on some board.
    #[inline(always)]
    pub fn aimed_at(&self, side: Side, target: Sq) -> S {
        let fours = self.rules.pieces.len().div_ceil(4);
        let row = &self.rules.sources[side][usize::from(target) * fours..][..fours];
        let mut aimed = S::EMPTY;
        for (sources, kinds) in row.iter().zip(self.by_kind.as_chunks::<4>().0) {
            aimed |= (sources[0] & kinds[0])
                | (sources[1] & kinds[1])
                | (sources[2] & kinds[2])
                | (sources[3] & kinds[3]);
        }
        aimed & self.units(side)
    }

    /// Whether a unit of `side` attacks `target` by its own table, if just `occupied` were held.
    /// No hook is asked.
    #[inline(always)]
    pub fn is_attacked(&self, side: Side, target: Sq, occupied: S) -> bool {
        for from in (self.aimed_at(side, target) & occupied).iter() {
            if self.rules.table(side, self.unit_on(from).kind()).attacks(from, target, occupied) {
                return true;
            }
        }
        false
    }

    /// Whether `side` is in check.
    #[inline]
    pub fn in_check(&mut self, side: Side) -> bool {
        let has = |wanted| self.rules.guarantees.include(wanted);
        // The tables know nothing of a king that can be taken en passant.
        if !self.rules.is_simple
            && (self.rights.en_passant || !has(Guarantees::CHECKS_NEED_ATTACKS))
        {
            return self.in_check_by_layers(side);
        }
        let Some(king) = self.king(side) else { return false };
        self.is_attacked(!side, king, self.occupied())
            && (has(Guarantees::ATTACKS_ARE_CHECKS) || self.in_check_by_layers(side))
    }

    fn in_check_by_layers(&mut self, side: Side) -> bool {
        let so_far = self.is_king_attacked(side) || self.checks_elsewhere(side, !side).any();
        self.rules.hooks.in_check.iter().fold(so_far, |so_far, hook| hook(self, side, so_far))
    }

    /// Whether the opponent could capture the royal unit: check, before the `in_check` layer.
    #[inline]
    pub fn is_king_attacked(&mut self, side: Side) -> bool {
        self.king(side).is_some_and(|king| self.is_observed(!side, king, Sight::Check))
    }

    /// Those units of `side` on `among` that themselves give check.
    pub fn checking_units(&mut self, side: Side, among: S) -> S {
        let mut found = self.checks_elsewhere(!side, side) & among;
        if let Some(king) = self.king(!side) {
            self.each_observation(side, king, among, Sight::Check, |_, capture| {
                found |= S::of(capture.from);
                false
            });
        }
        if found.any() && self.in_check(!side) { found } else { S::EMPTY }
    }

    /// The units of `attacker` that give `owner` a check other than to a royal unit.
    pub fn checks_elsewhere(&mut self, owner: Side, attacker: Side) -> S {
        let hooks = &self.rules.hooks.checks_elsewhere;
        hooks.iter().fold(S::EMPTY, |all, hook| all | hook(self, owner, attacker))
    }

    /// Whether a unit of `side` observes `target`.
    #[inline]
    pub fn is_observed(&mut self, side: Side, target: Sq, sight: Sight) -> bool {
        self.is_observed_by(side, target, !S::EMPTY, sight)
    }

    /// Whether a unit of `side` on one of the squares `among` observes `target`.
    #[inline]
    pub fn is_observed_by(&mut self, side: Side, target: Sq, among: S, sight: Sight) -> bool {
        if self.rules.observes_by_tables(sight) && self.passed_by(target).none() {
            let attacks = |from| {
                self.rules.table(side, self.unit_on(from).kind()).attacks(
                    from,
                    target,
                    self.occupied(),
                )
            };
            return (self.aimed_at(side, target) & among & !S::of(target)).iter().any(attacks);
        }
        self.each_observation(side, target, among, sight, |_, _| true)
    }

    /// The units of `side` that observe `target`.
    pub fn observers(&mut self, side: Side, target: Sq, sight: Sight) -> S {
        let mut found = S::EMPTY;
        self.each_observation(side, target, !S::EMPTY, sight, |_, capture| {
            found |= S::of(capture.from);
            false
        });
        found
    }

    /// Whether the layers up to `sight` allow a capture.
    #[inline]
    pub fn sees(&mut self, side: Side, capture: Candidate, sight: Sight) -> bool {
        let hooks = &self.rules.hooks;
        if capture.origin != capture.from && self.rules.observes_at_origin {
            let relocated = Candidate { from: capture.origin, ..capture };
            return self.relocated(capture.from, capture.origin, |state| {
                state.sees(side, relocated, sight)
            });
        }
        hooks.reaches.iter().all(|hook| hook(self, side, capture))
            && (sight < Sight::Active
                || self.may_act(side, capture.from)
                    && hooks.observes.iter().all(|hook| hook(self, side, capture)))
            && (sight < Sight::Capture
                || self.may_move(side, capture.from)
                    && hooks.may_take.iter().all(|hook| hook(self, side, capture)))
            && (sight < Sight::Threat || self.is_threat_or_check(side, capture, sight))
    }

    #[inline]
    fn is_threat_or_check(&mut self, side: Side, capture: Candidate, sight: Sight) -> bool {
        let hooks = &self.rules.hooks;
        hooks.threatens.iter().all(|hook| hook(self, side, capture))
            && (sight < Sight::Check || hooks.checks.iter().all(|hook| hook(self, side, capture)))
    }

    /// Answers a question with the unit on `from` put on the empty square that it acts from.
    #[inline(never)]
    pub fn relocated(&mut self, from: Sq, origin: Sq, ask: impl FnOnce(&mut Self) -> bool) -> bool {
        self.begin();
        self.shift(from, origin, Cause::Relocation);
        let answer = ask(self);
        self.undo();
        answer
    }

    /// Whether the unit on `square` may move, capture and check at all.
    #[inline]
    pub fn may_act(&mut self, side: Side, square: Sq) -> bool {
        self.rules.hooks.may_act.iter().all(|hook| hook(self, side, square))
    }

    #[inline]
    pub(crate) fn may_move(&mut self, side: Side, square: Sq) -> bool {
        self.rules.hooks.may_move.iter().all(|hook| hook(self, side, square))
    }

    /// What the unit on `square` moves as.
    #[inline]
    pub fn powers(&mut self, side: Side, square: Sq) -> Powers {
        self.powers_for(side, square, PowerQuery { sight: Sight::Capture, target: None })
    }

    #[inline]
    fn powers_for(&mut self, side: Side, square: Sq, query: PowerQuery) -> Powers {
        let mut powers = smallvec![Power::of(self.unit_on(square).kind(), square)];
        for hook in &self.rules.hooks.powers {
            if hook.step == PowerStep::Loan || (hook.concerns)(self, side, None).has(square) {
                (hook.rewrite)(self, side, square, query, &mut powers);
            }
        }
        powers
    }

    /// What the unit of a candidate counts as: what it moves as, unless that is borrowed or a rule
    /// [keeps kinds](crate::Property::KEEPS_KINDS).
    #[inline]
    pub fn acting_kind(&self, candidate: Candidate) -> Kind {
        let own = self.unit_on(candidate.from).kind();
        if own != candidate.power && (self.rules.keeps_kinds || self.rules.borrows(own)) {
            own
        } else {
            candidate.power
        }
    }

    /// The units of `side` whose powers may differ from their own kind's.
    #[inline]
    pub fn empowered(&self, side: Side) -> S {
        self.empowered_towards(side, None)
    }

    /// The same, perhaps less some to whose attacks on `target` that makes no difference.
    #[inline]
    fn empowered_towards(&self, side: Side, target: Option<Sq>) -> S {
        let hooks = self.rules.hooks.powers.iter();
        hooks.fold(S::EMPTY, |all, hook| all | (hook.concerns)(self, side, target))
            & self.units(side)
    }

    /// Shows `visit` each way for a unit of `side` on `among` to capture on `target`, whatever
    /// stands there, that the layers up to `sight` allow, until it returns true.
    #[inline]
    pub fn each_observation(
        &mut self,
        side: Side,
        target: Sq,
        among: S,
        sight: Sight,
        mut visit: impl FnMut(&mut Self, Candidate) -> bool,
    ) -> bool {
        let (among, is_passer) = (among & !S::of(target), self.passed_by(target).any());
        let is_foreseeable = !is_passer && self.rules.allows_shortcuts();
        let empowered = self.empowered_towards(side, is_foreseeable.then_some(target));
        let aimed = if is_foreseeable { self.aimed_at(side, target) } else { self.units(side) };
        let suspects = (aimed | empowered) & among;
        suspects.any()
            && self.each_observation_from(side, target, suspects, empowered, sight, &mut visit)
            || sight == Sight::Check
                && !self.rules.hooks.extra_checks.is_empty()
                && self.each_extra_check(side, target, among, &mut visit)
    }

    #[inline(never)]
    fn each_extra_check(
        &mut self,
        side: Side,
        target: Sq,
        among: S,
        visit: &mut dyn FnMut(&mut Self, Candidate) -> bool,
    ) -> bool {
        self.with_list(|state, list| {
            state.rules.hooks.extra_checks.iter().for_each(|hook| hook(state, side, target, list));
            let mut captures = list.iter().filter(|capture| among.has(capture.from));
            captures.any(|&it| state.sees(side, it, Sight::Check) && visit(state, it))
        })
    }

    fn each_observation_from(
        &mut self,
        side: Side,
        target: Sq,
        suspects: S,
        empowered: S,
        sight: Sight,
        visit: &mut dyn FnMut(&mut Self, Candidate) -> bool,
    ) -> bool {
        let mut visit =
            |state: &mut Self, capture| state.sees(side, capture, sight) && visit(state, capture);
        (suspects & !empowered).iter().any(|from| {
            let power = Power::of(self.unit_on(from).kind(), from);
            self.each_capture_as(side, from, power, target, &mut visit)
        }) || (suspects & empowered).iter().any(|from| {
            // The tables know nothing of an attack en passant.
            let is_foreseeable = self.passed_by(target).none() && self.rules.allows_shortcuts();
            let aim = is_foreseeable.then_some(target);
            let query = PowerQuery { sight: sight.min(Sight::Capture), target: aim };
            self.powers_for(side, from, query).iter().any(|&power| {
                power.captures && self.each_capture_as(side, from, power, target, &mut visit)
            })
        })
    }

    /// Shows `visit` each way for one power of the unit on `from` to capture on `target`, until it
    /// returns true. No hook is asked.
    #[inline]
    pub fn each_capture_as(
        &mut self,
        side: Side,
        from: Sq,
        power: Power,
        target: Sq,
        mut visit: impl FnMut(&mut Self, Candidate) -> bool,
    ) -> bool {
        let (table, occupied) = (self.rules.table(side, power.kind), self.obstacles(from));
        let landing = |form, to| Candidate {
            victim: target,
            origin: power.origin,
            ..Candidate::new(form, power.kind, from, to)
        };
        if !table.has_routes() {
            return table.attacks(power.origin, target, occupied)
                && visit(self, landing(Form::Capture, target));
        }
        for route in table.attack_routes(power.origin, target) {
            if route.is_open(occupied) && visit(self, landing(Form::Capture, route.to)) {
                return true;
            }
        }
        let marks = self.passed_by(target) & !occupied;
        marks.any()
            && self.unit_on(target).belongs_to(!side)
            && !self.has_advanced_for(side, target)
            && table.specials(power.origin).iter().any(|route| {
                route.en_passant
                    && marks.has(route.victim)
                    && route.is_open(occupied)
                    && visit(self, landing(Form::EnPassant, route.to))
            })
    }

    /// Whether the unit that has just passed to `square` did so as `side`'s. It may be neutral or
    /// have changed colour, but that side cannot take it en passant.
    fn has_advanced_for(&self, side: Side, square: Sq) -> bool {
        let is_reversed = self.rules.role(self.unit_on(square).kind()) == crate::Role::ReversePawn;
        let rank = |at| self.rules.rank_for(if is_reversed { !side } else { side }, at);
        rank(square) > rank(self.rights.marks[0])
    }

    /// The squares on which the unit on `square` is attacked en passant. A skipped turn takes away
    /// the capture, but not the attack.
    #[inline]
    pub fn passed_by(&self, square: Sq) -> S {
        let Rights { passer, marks, .. } = self.rights;
        if passer == square && marks[0] != square { S::from_squares(marks) } else { S::EMPTY }
    }
}
