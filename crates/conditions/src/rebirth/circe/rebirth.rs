//! The rebirth itself, at once or with a later move.

use std::sync::Arc;

use super::cage::Cages;
use super::options::Group;
use super::{Circe, Homes, Opt, last_capture};
use crate::cycle::Successors;
use crate::prelude::*;
use crate::rebirth::buried::BuriedUnits;

/// A condition's options, compiled for one problem.
pub(super) struct Rebirth {
    pub(super) id: RuleId,
    pub(super) is_anti: bool,
    pub(super) includes_kings: bool,
    /// A bit for each kind that is reborn.
    kinds: u64,
    successors: Option<Successors>,
    pub(super) clones: bool,
    turncoats: bool,
    owner_promotes: bool,
    pub(super) square: Option<Opt>,
    pub(super) twist: Option<Opt>,
    pub(super) homes: Homes,
    pub(super) couscous: bool,
    pub(super) mirror: bool,
    pub(super) cheylan: bool,
    pub(super) if_occupied: Opt,
    /// Where a victim waits, if its rebirth is delayed.
    pub(super) waiting: Option<Slot>,
    waits_for_capture: bool,
    pub(super) cages: Option<Cages>,
    /// Under `Volcanic` and `Parachute`.
    buried: Option<BuriedUnits>,
}

/// A unit that is due to be reborn.
#[derive(Clone, Copy)]
pub(super) struct DueRebirth {
    pub(super) unit: PackedUnit,
    /// The side that it counts for, which for a neutral unit depends on who captured.
    pub(super) side: Side,
    /// Where the capture took place.
    pub(super) square: Sq,
}

impl DueRebirth {
    #[inline]
    fn of_victim(turn: &Turn) -> Option<Self> {
        Some(Self { unit: turn.victim?, side: turn.loser(), square: turn.candidate.victim })
    }

    fn pack(self) -> u32 {
        self.unit.bits()
            | (u32::from(self.square) | (self.side as u32) << Sq::BITS) << PackedUnit::BITS
    }

    pub(super) fn unpack(word: u32) -> Option<Self> {
        let (unit, side) = (
            PackedUnit::from_bits(word),
            Side::BOTH[(word >> (PackedUnit::BITS + Sq::BITS)) as usize],
        );
        (word != 0).then_some(Self { unit, side, square: (word >> PackedUnit::BITS) as Sq })
    }
}

pub(super) fn install<S: SquareSet>(rebirth: &Arc<Rebirth>, rules: &mut Builder<S>) {
    let rule = Arc::clone(rebirth);
    match rebirth.waiting {
        None if rule.is_anti => rules.effect(Stage::Mover, move |state, turn| {
            turn.victim.is_none_or(|victim| rule.return_capturer(state, turn, victim))
        }),
        None => rules.effect(Stage::Board, move |state, turn| {
            DueRebirth::of_victim(turn).is_none_or(|due| rule.return_victim(state, turn, due))
        }),
        Some(slot) => {
            if !rule.waits_for_capture {
                rules.unsettled(move |state, _| state.recall(slot) != 0);
                // A threat follows a move that did nothing, so its rebirth never comes.
                rules.on_skip(move |state, _, reason| {
                    if reason == Skip::Threat {
                        state.remember(slot, 0);
                    }
                });
            }
            rules.effect(Stage::Board, move |state, turn| rule.return_later(state, turn, slot));
        }
    }
    if let Some(buried) = rebirth.buried {
        rules.unsettled(move |state, _| buried.entries(state).next().is_some());
        rules.effect(Stage::Board, move |state, _| {
            buried.release(state);
            true
        });
    }
}

impl Rebirth {
    pub(super) fn new<S: SquareSet>(circe: &Circe, rules: &mut Builder<S>) -> Result<Self, Error> {
        Self::named(circe, &circe.text(Language::English), rules)
    }

    /// For a condition of this `name` that has `circe`'s options.
    pub(super) fn named<S: SquareSet>(
        circe: &Circe,
        name: &str,
        rules: &mut Builder<S>,
    ) -> Result<Self, Error> {
        let (options, is_anti) = (&circe.options, circe.is_anti());
        let due = if circe.is_delayed() { last_capture::due(rules)? } else { None };
        let kinds = options.kinds(rules);
        let successors = match options.of(Group::Form) {
            Some(Opt::Chameleon) => Some(Successors::chameleon(rules, options.cycle.as_ref())),
            Some(Opt::Einstein) => Some(Successors::einstein(rules, is_anti)),
            Some(Opt::ReversalEinstein) => Some(Successors::einstein(rules, !is_anti)),
            _ => None,
        };
        Ok(Self {
            id: rules.rule_id(),
            is_anti,
            includes_kings: circe.includes_kings(),
            kinds,
            successors,
            clones: options.has(Opt::Clone),
            turncoats: options.has(Opt::Turncoats),
            owner_promotes: options.has(Opt::OwnerPromotes),
            square: options.of(Group::Square),
            twist: options.reflection(),
            homes: Homes::new(rules, options, name)?,
            couscous: options.has(Opt::Couscous),
            mirror: options.has(Opt::Mirror),
            cheylan: options.has(Opt::Cheylan),
            if_occupied: circe.if_occupied(),
            waiting: circe.is_delayed().then(|| rules.memory([due.map_or(0, DueRebirth::pack)])),
            cages: options.has(Opt::Cage).then(|| Cages::new(circe, rules)),
            buried: circe.buries().then(|| BuriedUnits::new(rules)).transpose()?,
            waits_for_capture: options.has(Opt::WaitCapture),
        })
    }

    /// What `unit` is reborn as, if at all. `other` is the other party as it came to the capture,
    /// and `other_now` its kind since.
    #[inline]
    pub(super) fn reborn(
        &self,
        unit: PackedUnit,
        other: PackedUnit,
        other_now: Kind,
    ) -> Option<PackedUnit> {
        let kind = match &self.successors {
            Some(successors) => successors.of(unit.kind()),
            None => (self.clones && !other.is_royal()).then(|| other.kind()),
        };
        let kind = kind.unwrap_or(unit.kind());
        let is_listed = self.kinds >> if self.couscous { other_now } else { kind }.index() & 1 != 0;
        (is_listed && (self.includes_kings || !unit.is_royal())).then(|| unit.with_kind(kind))
    }

    fn return_later<S: SquareSet>(
        &self,
        state: &mut State<'_, S>,
        turn: &mut Turn,
        slot: Slot,
    ) -> bool {
        // The legs of a series capture are one move.
        if turn.legs > 1 && turn.victim.is_some() {
            state.remember(slot, DueRebirth::of_victim(turn).map_or(0, DueRebirth::pack));
        }
        if turn.legs > 1 || self.waits_for_capture && turn.victim.is_none() {
            return true;
        }
        let due = DueRebirth::unpack(state.recall(slot));
        state.remember(slot, DueRebirth::of_victim(turn).map_or(0, DueRebirth::pack));
        due.is_none_or(|due| self.return_victim(state, turn, due))
    }

    fn return_victim<S: SquareSet>(
        &self,
        state: &mut State<'_, S>,
        turn: &mut Turn,
        due: DueRebirth,
    ) -> bool {
        let capturer = turn.arrival.map_or(turn.mover, |square| state.unit_on(square));
        let Some(unit) = self.reborn(due.unit, turn.mover, capturer.kind()) else { return true };
        let due = DueRebirth { unit, ..due };
        let open = self.open_squares(state, turn.candidate, due, capturer, S::EMPTY);
        let Some(picked) = self.pick(state, turn, open, due, S::EMPTY) else { return false };
        let Some(square) = picked else { return !self.is_compulsory() };
        self.arrive(state, turn, due, square, |state| state.add(square, due.unit, Cause::Rebirth))
    }

    pub(super) fn return_capturer<S: SquareSet>(
        &self,
        state: &mut State<'_, S>,
        turn: &mut Turn,
        victim: PackedUnit,
    ) -> bool {
        let Some(arrival) = turn.arrival else { return true };
        let capturer = state.unit_on(arrival);
        let Some(unit) = self.reborn(capturer, victim, victim.kind()) else { return true };
        let side = if capturer.belongs_to(turn.side) { turn.side } else { !turn.side };
        let due = DueRebirth { unit, side, square: turn.candidate.victim };
        let open = self.open_squares(state, turn.candidate, due, victim, S::of(arrival));
        let Some(picked) = self.pick(state, turn, open, due, S::of(arrival)) else { return false };
        let Some(square) = picked else {
            state.remove(arrival, Cause::Implied);
            turn.arrival = None;
            return !self.is_compulsory();
        };
        let put = |state: &mut State<'_, S>| {
            if unit == capturer {
                state.shift(arrival, square, Cause::Rebirth);
            } else {
                state.remove(arrival, Cause::Rebirth);
                state.add(square, unit, Cause::Rebirth);
            }
        };
        if square == arrival {
            put(state);
            return !self.cheylan && self.settle(state, turn, due, square);
        }
        let goes_under = self.if_occupied == Opt::Volcanic && state.occupied().has(square);
        let is_possible = self.arrive(state, turn, due, square, put);
        turn.arrival = Some(square).filter(|&square| !goes_under && state.occupied().has(square));
        is_possible
    }

    /// Lets `put` bring `due` to `square`, and deals with any unit that stands there.
    #[inline]
    fn arrive<S: SquareSet>(
        &self,
        state: &mut State<'_, S>,
        turn: &mut Turn,
        due: DueRebirth,
        square: Sq,
        put: impl FnOnce(&mut State<'_, S>),
    ) -> bool {
        let enter = |state: &mut State<'_, S>, turn: &mut Turn| {
            put(state);
            self.settle(state, turn, due, square)
        };
        if !state.occupied().has(square) {
            return enter(state, turn);
        }
        let Some(buried) = self.buried else {
            return oust(state, turn, square) && enter(state, turn);
        };
        let (could_castle, arrival) = (state.has_castling_right(square), turn.arrival);
        let occupant = state.remove(square, Cause::Burial);
        if self.if_occupied == Opt::Parachute {
            turn.arrival = arrival.filter(|&arrival| arrival != square);
            return buried.bury(state, square, occupant) && enter(state, turn);
        }
        // The reborn unit promotes on the board, and so must have stayed a unit.
        enter(state, turn) && state.occupied().has(square) && {
            let reborn = state.remove(square, Cause::Burial);
            state.add(square, occupant, Cause::Burial);
            if !could_castle {
                state.revoke_castling(square);
            }
            buried.bury(state, square, reborn)
        }
    }

    /// Whether a move is illegal if it leaves no square for the rebirth.
    fn is_compulsory(&self) -> bool {
        self.if_occupied == Opt::Strict || self.square == Some(Opt::TakeAndMake)
    }

    /// Branches over the `open` squares. Super Circe may also choose none. `None` vetoes the branch.
    #[inline]
    fn pick<S: SquareSet>(
        &self,
        state: &mut State<'_, S>,
        turn: &mut Turn,
        open: S,
        due: DueRebirth,
        leaving: S,
    ) -> Option<Option<Sq>> {
        if let Some(cages) = self.cages {
            return cages.choose(state, turn, open, due, leaving);
        }
        Some(match self.square {
            Some(Opt::Super | Opt::TakeAndMake) => {
                turn.choose_square(open, !self.is_compulsory() && self.if_occupied != Opt::Assassin)
            }
            _ => open.first(),
        })
    }

    /// Promotes and recolours the unit just reborn.
    #[inline]
    fn settle<S: SquareSet>(
        &self,
        state: &mut State<'_, S>,
        turn: &mut Turn,
        due: DueRebirth,
        square: Sq,
    ) -> bool {
        let is_owned = self.owner_promotes && due.unit.colour() != Colour::Neutral;
        let chooser = if is_owned { due.side } else { turn.side };
        if state.is_due_to_promote(due.side, square) && !state.promote(square, chooser, turn) {
            return false;
        }
        let unit = state.unit_on(square);
        if self.turncoats && state.occupied().has(square) && unit.colour() != Colour::Neutral {
            state.replace(square, unit.with_colour(unit.colour().opposite()), Cause::Rebirth);
        }
        // Of a pawn's promotions, not each need be caged.
        let has_promoted = unit.kind() != due.unit.kind();
        self.cages.filter(|_| has_promoted).is_none_or(|cages| {
            state.occupied().has(square) && cages.holds(state, due.side, square)
        })
    }
}

/// Removes the unit on `square`. False if that is a king, bar the opponent's in a trial.
#[inline]
fn oust<S: SquareSet>(state: &mut State<'_, S>, turn: &mut Turn, square: Sq) -> bool {
    turn.arrival = turn.arrival.filter(|&arrival| arrival != square);
    let ousted = state.remove(square, Cause::Condition);
    !ousted.is_royal() || turn.is_trial && !ousted.belongs_to(turn.side)
}
