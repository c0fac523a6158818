//! A final position in the making, and the decisions that fill it in.
//!
//! Every branching here, in `net` and in `repair` is a complete case split: a final position that
//! fits a plan fits one of its branches.

use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;
use fairyland_pieces::internal::Table;
use fairyland_rules::internal::{Ending, Kind};

use super::audit::{AUDIT_WORK, Audit};
use super::cast::Cast;
use super::distances::{DIETS, Distances, Fate};
use super::gauge::Gauge;
use super::{Meter, Quest};

/// The work between two readings of the meter.
const BATCH: u32 = 128;

/// What is decided about the final position. Units are named by their homes.
#[derive(Clone, Copy)]
pub(super) struct Plan<S> {
    /// The moves that no decision has used.
    pub(super) spare: [i32; 2],
    /// How many enemy units each side could capture: those with no final square, kings aside.
    pub(super) victims: [u8; 2],
    /// How many of each side's units must be captured.
    pub(super) losses: [u8; 2],
    /// The units that are neither placed nor doomed.
    pub(super) free: S,
    /// The free units that move and do not come back. Their first move is paid for.
    pub(super) gone: S,
    /// The squares on which units are placed.
    pub(super) held: [S; 2],
    pub(super) empty: S,
    /// Squares that need a unit.
    pub(super) wanted: S,
    /// Those of them that need one of the loser's.
    pub(super) blocks: S,
    /// Squares on which none of the loser's units ends.
    pub(super) unblocked: S,
    /// `spare` and `losses` when it was last audited.
    pub(super) audited: ([i32; 2], [u8; 2]),
}

impl<S: SquareSet> Plan<S> {
    #[inline(always)]
    pub(super) fn all_held(&self) -> S {
        self.held[0] | self.held[1]
    }

    /// The units that are taken to be at home until something speaks against it.
    #[inline(always)]
    pub(super) fn standing(&self) -> S {
        self.free & !self.gone
    }

    /// The plan with these squares decided too, unless that contradicts it.
    #[inline(always)]
    pub(super) fn with(mut self, empty: S, occupied: S) -> Option<Self> {
        let held = self.all_held();
        let clashes = (empty & (held | self.wanted)) | (occupied & self.empty);
        self.empty |= empty;
        self.wanted |= occupied & !held;
        clashes.none().then_some(self)
    }
}

/// Why a planner gave up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    Interrupted,
    TooManyTargets,
}

/// Lists the targets for one final square of the loser's king.
pub(super) struct Planner<'a, 'r, S> {
    pub(super) quest: Quest,
    pub(super) cast: &'a Cast<'r, S>,
    pub(super) distances: &'a mut Distances<'r, S>,
    /// By career: the squares that earlier branches have not dealt with.
    pub(super) untried: Vec<S>,
    /// By square: the career of the unit there, where the plan in hand has placed one.
    occupants: [u16; 256],
    /// By actor, where the plan in hand does not have it free.
    fates: Vec<Fate>,
    /// Where each side's king is placed, if the plan in hand has placed it.
    kings: [Sq; 2],
    /// The squares to which the loser's king moves and captures whatever else is on the board.
    pub(super) flights: S,
    /// The squares that could pin a unit to that king, and those that could be hurdles for a check.
    pub(super) pins: S,
    pub(super) hurdles: S,
    /// The squares of the check: those on which a move could stop it, and its hurdles.
    pub(super) check: (S, S),
    /// By square: the fewest moves in which one of the loser's men gets there.
    pub(super) nearest: [u8; 256],
    audited: Vec<Fate>,
    /// By the number of free units: whether auditing a plan that is not finished pays.
    gauges: Vec<Gauge>,
    pub(super) meter: &'a mut dyn Meter,
    /// Done since the meter was last told.
    work: u32,
    pub(super) halt: Option<Halt>,
    /// One fate for each actor, target after target.
    pub(super) targets: Vec<Fate>,
    /// How many more fates all planners of the chart may list.
    room: &'a AtomicIsize,
}

impl<'a, 'r, S: SquareSet> Planner<'a, 'r, S> {
    pub(super) fn new(
        quest: Quest,
        cast: &'a Cast<'r, S>,
        distances: &'a mut Distances<'r, S>,
        room: &'a AtomicIsize,
        meter: &'a mut dyn Meter,
    ) -> Self {
        let mut nearest = [u8::MAX; 256];
        let is_blocker = |home| (cast.homes[quest.loser] & !cast.royals).has(home);
        for career in cast.careers.iter().filter(|career| is_blocker(career.home)) {
            let mut nearer = S::EMPTY;
            for (moves, within) in career.within.iter().enumerate() {
                for square in (within[DIETS - 1] & !nearer).iter().map(usize::from) {
                    nearest[square] = nearest[square].min(moves as u8);
                }
                nearer = within[DIETS - 1];
            }
        }
        Self {
            quest,
            cast,
            distances,
            untried: vec![!S::EMPTY; cast.careers.len()],
            occupants: [0; 256],
            fates: vec![Fate::FREE; cast.actors.len()],
            kings: [0; 2],
            flights: S::EMPTY,
            pins: S::EMPTY,
            hurdles: S::EMPTY,
            check: (!S::EMPTY, S::EMPTY),
            nearest,
            audited: Vec::new(),
            gauges: vec![Gauge::default(); cast.actors.len() + 1],
            meter,
            work: 0,
            halt: None,
            targets: Vec::new(),
            room,
        }
    }

    pub(super) fn blank(&self) -> Plan<S> {
        let Cast { homes, royals, .. } = *self.cast;
        Plan {
            spare: self.quest.moves.map(|moves| moves as i32),
            victims: Side::BOTH.map(|side| (homes[!side] & !royals).count().min(255) as u8),
            losses: [0; 2],
            free: homes[0] | homes[1],
            gone: S::EMPTY,
            held: [S::EMPTY; 2],
            empty: S::EMPTY,
            wanted: S::EMPTY,
            blocks: S::EMPTY,
            unblocked: S::EMPTY,
            audited: ([-1; 2], [0; 2]),
        }
    }

    /// Counts a decision, and says whether the planner has given up.
    #[inline(always)]
    pub(super) fn tick(&mut self) -> bool {
        self.work += 1;
        if self.work >= BATCH && self.meter.spend(std::mem::take(&mut self.work)) {
            self.halt.get_or_insert(Halt::Interrupted);
        }
        self.halt.is_some()
    }

    /// Where the plan lets a free unit end in this career.
    #[inline(always)]
    pub(super) fn openings(&self, plan: &Plan<S>, number: usize) -> S {
        let career = &self.cast.careers[number];
        let moves = plan.spare[career.side] + self.prepaid(plan, career.home);
        let diet = usize::from(plan.victims[career.side]).min(DIETS - 1);
        let mut barred = plan.all_held() | plan.empty;
        barred |= if career.side == self.quest.loser { plan.unblocked } else { plan.blocks };
        if plan.gone.has(career.home) && career.kind == self.cast.actor(career.home).kind {
            barred |= S::of(career.home);
        }
        career.within[moves as usize][diet] & self.untried[number] & !barred
    }

    #[inline(always)]
    fn prepaid(&self, plan: &Plan<S>, home: Sq) -> i32 {
        if plan.gone.has(home) { self.cost_of_leaving(home) } else { 0 }
    }

    fn cost_of_leaving(&self, home: Sq) -> i32 {
        self.distances.get(self.cast.actor(home).row, Fate::LEAVES).into()
    }

    /// Places a free unit on one of its [`openings`](Self::openings).
    #[inline(always)]
    pub(super) fn place(&mut self, plan: &Plan<S>, number: usize, square: Sq) -> Plan<S> {
        let (career, mut next) = (&self.cast.careers[number], *plan);
        let (side, actor) = (career.side, self.cast.actor(career.home));
        let fate = self.distances.place(career.kind, square, plan.victims[side].into());
        next.spare[side] +=
            self.prepaid(plan, career.home) - i32::from(self.distances.get(actor.row, fate));
        next.free &= !S::of(career.home);
        next.gone &= !S::of(career.home);
        next.held[side] |= S::of(square);
        next.wanted &= !S::of(square);
        next.blocks &= !S::of(square);
        if actor.is_royal {
            self.kings[side] = square;
        } else {
            next.victims[!side] = next.victims[!side].saturating_sub(1);
        }
        self.occupants[usize::from(square)] = number as u16;
        self.fates[self.cast.number(career.home)] = fate;
        next
    }

    /// The plan in which a standing unit ends at home.
    #[inline]
    pub(super) fn stay(&mut self, plan: &Plan<S>, home: Sq) -> Option<Plan<S>> {
        let number = self.cast.careers_of(home).start;
        self.openings(plan, number).has(home).then(|| self.place(plan, number, home))
    }

    /// The plan in which a free unit is captured. That takes an enemy move for each.
    pub(super) fn doom(&mut self, plan: &Plan<S>, home: Sq, fate: Fate) -> Option<Plan<S>> {
        let (actor, mut next) = (self.cast.actor(home), *plan);
        let moves = self.quest.moves[!actor.side];
        if actor.is_royal || u32::from(plan.losses[actor.side]) >= moves {
            return None;
        }
        next.losses[actor.side] += 1;
        next.free &= !S::of(home);
        next.gone &= !S::of(home);
        self.fates[self.cast.number(home)] = fate;
        Some(next)
    }

    /// The plan in which a standing unit moves and does not come back.
    pub(super) fn dismiss(&self, plan: &Plan<S>, home: Sq) -> Option<Plan<S>> {
        let (side, mut next) = (self.cast.actor(home).side, *plan);
        next.spare[side] -= self.cost_of_leaving(home);
        next.gone |= S::of(home);
        (next.spare[side] >= 0).then_some(next)
    }

    /// The kind and table of the unit that is placed or standing on a square.
    #[inline(always)]
    pub(super) fn occupant(&self, plan: &Plan<S>, square: Sq) -> (Kind, &'r Table<S>) {
        let number = if plan.all_held().has(square) {
            self.occupants[usize::from(square)].into()
        } else {
            self.cast.careers_of(square).start
        };
        (self.cast.careers[number].kind, self.cast.careers[number].table)
    }

    /// The home, final kind and distance of the unit that is placed on a square.
    pub(super) fn history(&self, square: Sq) -> (Sq, Kind, i32) {
        let career = &self.cast.careers[usize::from(self.occupants[usize::from(square)])];
        let fate = self.fates[self.cast.number(career.home)];
        (
            career.home,
            career.kind,
            self.distances.get(self.cast.actor(career.home).row, fate).into(),
        )
    }

    /// Where a side's king is placed or standing.
    #[inline(always)]
    pub(super) fn king(&self, plan: &Plan<S>, side: Side) -> Option<Sq> {
        let home = (self.cast.homes[side] & self.cast.royals).first()?;
        if plan.free.has(home) {
            (!plan.gone.has(home)).then_some(home)
        } else {
            Some(self.kings[side])
        }
    }

    /// Audits a plan that is not finished, if that has been paying. False if it is out of reach.
    #[inline]
    pub(super) fn screen(&mut self, plan: &mut Plan<S>) -> bool {
        let (means, stage) = ((plan.spare, plan.losses), plan.free.count() as usize);
        if means == plan.audited || !self.gauges[stage].is_worth_trying() {
            return true;
        }
        plan.audited = means;
        let passes = self.audit(plan);
        self.gauges[stage].note(if passes { -1 } else { 3 });
        passes
    }

    /// Whether a closer look leaves the plan within reach. Its fates are then in `self.audited`.
    fn audit(&mut self, plan: &Plan<S>) -> bool {
        if self.quest.ending == Ending::Mate && !self.has_last_move(plan) {
            return false;
        }
        self.work += AUDIT_WORK;
        self.audited.clear();
        for (actor, &fate) in self.cast.actors.iter().zip(&self.fates) {
            self.audited.push(match fate {
                _ if plan.gone.has(actor.square) => Fate::LEAVES,
                _ if plan.free.has(actor.square) => Fate::FREE,
                // Units placed since then are no longer there to be captured.
                _ if fate.is_place() => {
                    self.distances.on_diet(fate, plan.victims[actor.side].into())
                }
                _ => fate,
            });
        }
        let (actors, moves) = (&self.cast.actors, self.quest.moves);
        if self.cast.has_passer {
            return Audit::adds_up(self.distances, actors, &self.audited, moves);
        }
        Audit::passes(self.distances, actors, &self.audited, moves)
    }

    /// Lists the plan as a target, if it is within reach.
    pub(super) fn emit(&mut self, plan: &Plan<S>) {
        if self.audit(plan) {
            self.targets.extend_from_slice(&self.audited);
            if self.room.fetch_sub(self.audited.len() as isize, Relaxed) < 0 {
                self.halt = Some(Halt::TooManyTargets);
            }
        }
    }
}
