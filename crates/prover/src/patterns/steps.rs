//! The moves that one of the winner's units could make, whatever the other units do.

use std::ops::Range;

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::internal::Route;
use fairyland_rules::internal::{
    Candidate, Ending, Form, Guarantees, Kind, PackedUnit, Power, Powers,
};
use rustc_hash::FxHashMap;

use super::model::{Aftermath, Model};

/// Every kind, as a set of kinds.
pub(super) const ANY_KIND: u64 = u64::MAX;

/// What a move makes of its unit.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    /// It is in the army, on this square.
    On(Sq, PackedUnit),
    /// It checks only as if it were, but the move may close flights in any way.
    Checking(Sq, PackedUnit),
    /// It has gone over to the loser.
    Lost,
    /// The move may do anything.
    Unknown,
}

/// What the board must be like for one move.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Way<S> {
    pub(super) empty: S,
    pub(super) hurdles: S,
    /// Squares of which one must hold a unit, unless there are none.
    pub(super) clause: S,
    pub(super) victim: Option<Sq>,
    /// The kinds that the victim may have, a bit each.
    pub(super) kinds: u64,
    /// The move may put a unit of the loser's on one of these.
    pub(super) gifts: S,
}

/// All ways for one unit to come to one end.
pub(super) struct Step<S> {
    pub(super) from: Sq,
    pub(super) end: End,
    /// Those by which it captures where it ends, if no unit lends it any.
    pub(super) powers: Powers,
    pub(super) ways: Vec<Way<S>>,
    /// Those of all its ways.
    pub(super) gifts: S,
    pub(super) victims: S,
}

/// A unit on a square, one of its powers, and whether an attacker must lend that.
type Mover = (Sq, PackedUnit, (Kind, Sq, bool, bool), bool);

#[derive(Default)]
pub(super) struct Steps<S> {
    all: Vec<Step<S>>,
    by_mover: FxHashMap<Mover, Range<usize>>,
}

impl<S: SquareSet> Steps<S> {
    /// The steps that a power gives the unit on `from`.
    pub(super) fn of(
        &mut self,
        model: &mut Model<'_, S>,
        (from, unit): (Sq, PackedUnit),
        power: Power,
        needs_attacker: bool,
    ) -> &[Step<S>] {
        let mover =
            (from, unit, (power.kind, power.origin, power.moves, power.captures), needs_attacker);
        let all = &mut self.all;
        let steps = self.by_mover.entry(mover).or_insert_with(|| {
            let mut lister = Lister { model, from, unit, power, steps: Vec::new() };
            lister.add_routes(needs_attacker);
            let start = all.len();
            all.append(&mut lister.steps);
            start..all.len()
        });
        &all[steps.clone()]
    }
}

impl<S: SquareSet> Way<S> {
    fn free() -> Self {
        let none = S::EMPTY;
        Self {
            empty: none,
            hurdles: none,
            clause: none,
            victim: None,
            kinds: ANY_KIND,
            gifts: none,
        }
    }
}

/// Lists the steps of one power of one unit.
struct Lister<'m, 'r, S> {
    model: &'m mut Model<'r, S>,
    from: Sq,
    unit: PackedUnit,
    power: Power,
    steps: Vec<Step<S>>,
}

impl<S: SquareSet> Lister<'_, '_, S> {
    fn add_routes(&mut self, needs_attacker: bool) {
        let (rules, loser, from) = (self.model.rules, self.model.loser, self.from);
        let Power { kind, origin, moves, captures } = self.power;
        let attackers =
            if needs_attacker { rules.table(loser, kind).sources(from) } else { S::EMPTY };
        let allowed = self.model.geometry(!loser, from, origin);
        for route in rules.table(!loser, kind).routes(origin) {
            if route.occupied.has(from) {
                continue;
            }
            let empty = (route.empty | S::of(origin)) & !S::of(from);
            let way = Way { empty, hurdles: route.occupied, clause: attackers, ..Way::free() };
            let contacts = self.model.contacts(!loser, route.to).unwrap_or(attackers);
            if moves && route.moves && allowed.has(route.to) {
                self.add_quiet_move(route.to, Way { clause: contacts, ..way });
            }
            // A restriction may judge a capture by where another rule lets it end, and by the rebirth.
            if captures && (allowed.has(route.to) || !self.model.has_plain_capturers) {
                let is_plain = self.model.has_plain_capturers
                    && rules.guarantees.include(Guarantees::PLAIN_CAPTURES);
                let way = if is_plain { Way { clause: contacts, ..way } } else { way };
                for victim in (self.victims(route) & !S::of(from)).iter() {
                    self.add_capture(route.to, victim, way);
                }
            }
        }
    }

    /// Where the victim of a route may stand. En passant, that is where a move ends that marks it.
    fn victims(&self, route: &Route<S>) -> S {
        let (rules, loser) = (self.model.rules, self.model.loser);
        let mut victims = if route.captures { S::of(route.victim) } else { S::EMPTY };
        for table in rules.kinds().filter(|_| route.en_passant).map(|it| rules.table(loser, it)) {
            let specials = rules.squares.iter().flat_map(|from| table.specials(from));
            let marking = specials.filter(|it| it.marks.contains(&Some(route.victim)));
            victims |= S::from_squares(marking.map(|it| it.to));
        }
        victims
    }

    fn add_quiet_move(&mut self, to: Sq, way: Way<S>) {
        match self.model.after_quiet_move(!self.model.loser, self.unit, to) {
            Some(ends) => ends.iter().for_each(|&(unit, _)| self.add_end(to, unit, way)),
            None => self.add(End::Unknown, Way { empty: way.empty | self.vacancy(to, way), ..way }),
        }
    }

    fn add_capture(&mut self, to: Sq, victim: Sq, way: Way<S>) {
        let (rules, loser) = (self.model.rules, self.model.loser);
        let way = Way { victim: Some(victim), ..way };
        let way = Way { empty: way.empty | self.vacancy(to, way), ..way };
        // A victim's attributes may have a say in its rebirth.
        let is_victim_known = !self.model.has_rebirths || rules.attributes().count() == 1;
        if !self.model.premises.knows_captures || !is_victim_known {
            return self.add_unknown_capture(to, way);
        }
        let plain = Candidate::new(Form::Capture, self.power.kind, self.from, to);
        let capture = Candidate { victim, origin: self.power.origin, ..plain };
        for at in 0..self.model.loser_kinds.len() {
            let kind = self.model.loser_kinds[at];
            let parties = [self.unit, PackedUnit::new(kind, loser.into())];
            let way = Way { kinds: 1 << kind.index(), ..way };
            // A step changes one unit of the army, and gives the loser one unit at most.
            let fits = |Aftermath { capturer, victim }: &Aftermath<S>| {
                let is_winners = |end: &(PackedUnit, S)| end.0.belongs_to(!loser);
                !victim.iter().any(is_winners)
                    && (victim.is_empty() || capturer.iter().all(is_winners))
            };
            let Some(after) = self.model.after_capture(!loser, capture, parties).filter(fits)
            else {
                self.add(End::Unknown, way);
                continue;
            };
            let gifts = after.victim.iter().fold(S::EMPTY, |all, end| all | end.1);
            for &(unit, squares) in &after.capturer {
                squares.iter().for_each(|end| self.add_end(end, unit, Way { gifts, ..way }));
            }
        }
    }

    fn add_unknown_capture(&mut self, to: Sq, way: Way<S>) {
        let is_plain = self.model.premises.captures_check_plainly
            && self.model.ending == Ending::Mate
            && self.model.has_plain_quiet_moves
            && way.victim == Some(to);
        let ends = is_plain.then(|| self.model.after_quiet_move(!self.model.loser, self.unit, to));
        match ends.flatten().filter(|ends| !ends.is_empty()) {
            Some(ends) => ends.iter().for_each(|&(unit, _)| self.add(End::Checking(to, unit), way)),
            None => self.add(End::Unknown, way),
        }
    }

    /// The square as one that must be empty, unless the move itself empties it.
    fn vacancy(&self, square: Sq, way: Way<S>) -> S {
        S::of(square) & !S::of(self.from) & !S::from_squares(way.victim)
    }

    fn add_end(&mut self, square: Sq, unit: PackedUnit, way: Way<S>) {
        let way = Way { empty: way.empty | self.vacancy(square, way), ..way };
        if unit.belongs_to(!self.model.loser) {
            self.add(End::On(square, unit), way);
        } else {
            self.add(End::Lost, Way { gifts: S::of(square), ..way });
        }
    }

    fn add(&mut self, end: End, way: Way<S>) {
        let at = self.steps.iter().position(|step| step.end == end).unwrap_or_else(|| {
            let (ways, none) = (Vec::new(), S::EMPTY);
            let mut powers = match end {
                End::On(at, unit) | End::Checking(at, unit) => {
                    self.model.powers(!self.model.loser, (at, unit), PackedUnit::NONE)
                }
                End::Lost | End::Unknown => Powers::new(),
            };
            powers.retain(|power| power.captures);
            self.steps.push(Step {
                from: self.from,
                end,
                powers,
                ways,
                gifts: none,
                victims: none,
            });
            self.steps.len() - 1
        });
        let step = &mut self.steps[at];
        step.gifts |= way.gifts;
        step.victims |= S::from_squares(way.victim);
        let is_alike = |it: &&mut Way<S>| Way { kinds: way.kinds, gifts: way.gifts, ..**it } == way;
        match step.ways.iter_mut().find(is_alike) {
            Some(known) => {
                (known.kinds, known.gifts) = (known.kinds | way.kinds, known.gifts | way.gifts)
            }
            None => step.ways.push(way),
        }
    }
}
