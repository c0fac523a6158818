//! The search for worlds that play a line.
//!
//! It starts without invisible units, replays the line, and branches over every way to remove the
//! first obstacle. That is complete: whichever world extends the one in hand also extends one of the
//! branches, since it has no obstacle. A unit is placed where and when it is needed, with every
//! earlier journey that could have brought it there.

use std::ops::ControlFlow::{self, Break, Continue};

use fairyland_grid::Stop;
use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;
use fairyland_rules::internal::{PackedUnit, Rules, Standard, State};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::counting::Clues;
use super::observation::{Observation, Ply, Step, standard_unit};
use super::replay::{Choice, Obstacle, Replayer, World};

/// Replays between two looks at the stop token.
const POLL_INTERVAL: u64 = 1 << 10;

/// What a world must be like at the end of the line.
pub(super) enum Wanted<'a, S> {
    Any,
    /// This unit does not stand on this square.
    Without(Sq, PackedUnit),
    /// None: the cases are collected instead.
    Cases(&'a mut Cases),
    /// Its position passes the test.
    Passing(&'a mut dyn FnMut(&mut State<'_, S>) -> bool),
}

/// Worlds, perhaps incomplete, of which every world that plays a line extends one. Of complete ones
/// that end in the same position, one is enough.
#[derive(Default)]
pub(super) struct Cases {
    pub(super) worlds: Vec<World>,
    positions: FxHashSet<u128>,
}

/// A complete world, and its units that are still invisible at the end of the line.
#[derive(Clone)]
pub(super) struct Found {
    pub(super) world: World,
    pub(super) hidden: SmallVec<[(Sq, PackedUnit); 4]>,
}

pub(super) struct WorldFinder<'r, S> {
    rules: &'r Rules<S>,
    replayer: Replayer<'r, S>,
    /// Those of the line that is asked about.
    pub(super) clues: Clues<'r, S>,
    /// The squares on which a unit could stand in the diagram.
    vacant: S,
    stop: Stop,
    /// The work done so far.
    pub(super) replays: u64,
    /// The search in hand is given up once it has come to so much.
    most_replays: u64,
}

impl<'r, S: SquareSet> WorldFinder<'r, S> {
    pub(super) fn new(rules: &'r Rules<S>, no_castling: S, stop: Stop) -> Self {
        let state = State::new(rules);
        Self {
            rules,
            vacant: state.vacant(),
            replayer: Replayer::new(state, no_castling),
            clues: Clues::new(rules),
            stop,
            replays: 0,
            most_replays: u64::MAX,
        }
    }

    /// A wanted world that plays `line` and extends one of `starts`, which may end before the line
    /// does. Once the search is stopped, there is none.
    pub(super) fn find(
        &mut self,
        line: &[Ply<S>],
        starts: &[World],
        wanted: Wanted<'_, S>,
    ) -> Option<Found> {
        self.search(line, starts, wanted).break_value().flatten()
    }

    /// The cases of `line`, given those of a part of it, unless that takes over `budget` replays.
    pub(super) fn cases(
        &mut self,
        line: &[Ply<S>],
        starts: &[World],
        budget: u64,
    ) -> Option<Vec<World>> {
        let mut cases = Cases::default();
        let outcome = self.within(budget, |it| it.search(line, starts, Wanted::Cases(&mut cases)));
        // Those with units to spare are the likeliest to play whatever follows.
        cases.worlds.sort_by_key(|world| world.units.len());
        outcome.is_continue().then_some(cases.worlds)
    }

    /// Does `work` with its searches given up after so many replays. They then find nothing.
    pub(super) fn within<T>(&mut self, budget: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        self.most_replays = self.replays.saturating_add(budget);
        let answer = work(self);
        self.most_replays = u64::MAX;
        answer
    }

    fn search(&mut self, line: &[Ply<S>], starts: &[World], wanted: Wanted<'_, S>) -> Outcome {
        let mut query = Query { finder: self, line, world: World::default(), wanted };
        starts.iter().try_for_each(|start| {
            query.world.units = SmallVec::from_slice(&start.units);
            query.world.moves = SmallVec::from_slice(&start.moves);
            query.world.moves.resize(line.len(), Choice::Open((1 << start.units.len()) - 1));
            query.search()
        })
    }
}

struct Query<'q, 'w, 'r, S> {
    finder: &'q mut WorldFinder<'r, S>,
    line: &'q [Ply<S>],
    world: World,
    wanted: Wanted<'w, S>,
}

/// It breaks with what it has found, or with nothing if it is stopped.
type Outcome = ControlFlow<Option<Found>>;

impl<S: SquareSet> Query<'_, '_, '_, S> {
    fn spare(&self) -> usize {
        self.finder.rules.invisibles() - self.world.units.len()
    }

    fn search(&mut self) -> Outcome {
        self.finder.replays += 1;
        let replays = self.finder.replays;
        if replays > self.finder.most_replays
            || replays.is_multiple_of(POLL_INTERVAL) && self.finder.stop.is_due()
        {
            return Break(None);
        }
        let spare = self.spare();
        match self.finder.replayer.play(self.line, &self.world, spare) {
            Ok(hidden) => self.complete(hidden),
            Err(Obstacle::Impossible) => Continue(()),
            Err(Obstacle::NeedsUnit { squares, time, only }) => {
                self.place(squares, time, false, |unit| only.is_none_or(|only| only == unit))
            }
            Err(Obstacle::NeedsMover { ply, squares }) => self.place_mover(ply, squares),
            Err(Obstacle::Undecided { ply, index, unit, square, marks }) => {
                let Choice::Open(undecided) = self.world.moves[ply] else { return Continue(()) };
                self.with_choice(ply, Choice::Open(undecided & !(1 << index)), Self::search)?;
                if unit.belongs_to(self.line[ply].side) {
                    self.move_placed(ply, unit, square)
                } else if self.line[ply].seen == Observation::Nothing && !unit.is_royal() {
                    self.place_mover(ply, S::of(square) | marks)
                } else {
                    Continue(())
                }
            }
        }
    }

    /// The line is legal so far. Places the units that no obstacle has asked for.
    fn complete(&mut self, hidden: S) -> Outcome {
        let (spare, everywhere) = (self.spare(), self.finder.rules.squares);
        let state = &mut self.finder.replayer.state;
        let is_ruled_out = match &mut self.wanted {
            Wanted::Any => false,
            Wanted::Cases(cases) => {
                if spare > 0 || cases.positions.insert(state.key(0)) {
                    cases.worlds.push(self.world.clone());
                }
                true
            }
            // Further units cannot move or capture one that is placed, so it stays there.
            Wanted::Without(square, unit) => state.unit_on(*square) == *unit,
            Wanted::Passing(test) => spare == 0 && !test(state),
        };
        if is_ruled_out {
            return Continue(());
        }
        if spare == 0 {
            let hidden = hidden.iter().map(|square| (square, state.unit_on(square))).collect();
            return Break(Some(Found { world: self.world.clone(), hidden }));
        }
        let lacks_king = Side::BOTH.into_iter().any(|side| state.king(side).is_none());
        match (0..self.line.len()).find(|&ply| self.is_open(ply)) {
            Some(ply) => self.place_mover(ply, everywhere),
            None => self.place(everywhere, 0, false, |unit| unit.is_royal() || !lacks_king),
        }
    }

    /// Whether it is an invisible unit's half-move that no placed one makes yet.
    fn is_open(&self, ply: usize) -> bool {
        !matches!(self.line[ply].seen, Observation::Move { .. })
            && matches!(self.world.moves[ply], Choice::Open(_))
    }

    fn with_choice(
        &mut self,
        ply: usize,
        choice: Choice,
        then: impl FnOnce(&mut Self) -> Outcome,
    ) -> Outcome {
        let before = std::mem::replace(&mut self.world.moves[ply], choice);
        let outcome = then(self);
        self.world.moves[ply] = before;
        outcome
    }

    /// Lets the placed unit on `from` make a half-move in every way that the visible units allow.
    fn move_placed(&mut self, ply: usize, unit: PackedUnit, from: Sq) -> Outcome {
        let (rules, Ply { side, seen, visible: [visible, _], .. }) =
            (self.finder.rules, &self.line[ply]);
        let mut arrivals = S::EMPTY;
        for route in rules.table(*side, unit.kind()).routes(from) {
            let fits = match *seen {
                Observation::Capture(victim) => route.to == victim || route.en_passant,
                _ => !visible.has(route.to),
            };
            arrivals |=
                if fits && (route.empty & *visible).none() { S::of(route.to) } else { S::EMPTY };
        }
        let steps = arrivals.iter().flat_map(|to| Step::all(rules, *side, unit.kind(), [from, to]));
        let castlings = Step::castlings(rules, *side).filter(|(step, [corner, _])| {
            [(step.from, Standard::King), (*corner, Standard::Rook)]
                .iter()
                .any(|&(home, place)| home == from && unit == standard_unit(rules, *side, place))
        });
        steps
            .chain(castlings.map(|(step, _)| step))
            .try_for_each(|step| self.with_choice(ply, Choice::Step(step), Self::search))
    }

    /// Places a unit that makes this half-move, to one of `squares`.
    fn place_mover(&mut self, ply: usize, squares: S) -> Outcome {
        let side = self.line[ply].side;
        self.place(squares, ply + 1, true, |unit| unit.belongs_to(side))
    }

    /// Places a unit that `fits`, so that it is on one of `squares` once `time` half-moves are
    /// played. If `has_just_moved`, the last of those is its own.
    fn place(
        &mut self,
        squares: S,
        time: usize,
        has_just_moved: bool,
        fits: impl Fn(PackedUnit) -> bool,
    ) -> Outcome {
        let (rules, spare) = (self.finder.rules, self.spare());
        if spare == 0 {
            return Continue(());
        }
        let has_king = |side| {
            rules.diagram.king(side).is_some()
                || self.world.units.iter().any(|(_, unit)| unit.is_royal() && unit.belongs_to(side))
        };
        let kingless = Side::BOTH.map(|side| !has_king(side));
        let only_kings = kingless.iter().filter(|&&lacks| lacks).count() >= spare;
        let units = Side::BOTH.into_iter().flat_map(|side| {
            let standard = Standard::ALL.map(|place| standard_unit(rules, side, place));
            let fairies = rules.promotions().iter().filter(|&&kind| rules.place_of(kind).is_none());
            standard
                .into_iter()
                // The weakest give the fewest checks, so a world turns up soonest with them.
                .rev()
                .chain(fairies.map(move |&kind| PackedUnit::new(kind, side.into())))
                .filter(move |unit| if unit.is_royal() { kingless[side] } else { !only_kings })
        });
        let (before, bit) = (SmallVec::from_slice(&self.world.moves), 1 << self.world.units.len());
        for choice in &mut self.world.moves[time..] {
            if let Choice::Open(undecided) = choice {
                *undecided |= bit;
            }
        }
        let mut judged: Option<(_, bool)> = None;
        let outcome = units.filter(|&unit| fits(unit)).try_for_each(|unit| {
            // The clues tell units apart only by side and royalty.
            let sort = (unit.colour(), unit.is_royal());
            let known = judged.filter(|&(known, _)| known == sort).map(|it| it.1);
            let is_allowed = known.unwrap_or_else(|| {
                let placed = self.world.units.iter().map(|&(at, unit)| (unit, S::of(at)));
                self.finder.clues.allow(placed.chain([(unit, !S::EMPTY)]))
            });
            judged = Some((sort, is_allowed));
            let squares = if is_allowed { squares } else { S::EMPTY };
            squares
                .iter()
                .try_for_each(|square| self.trace_back(unit, square, time, has_just_moved))
        });
        self.world.moves = before;
        outcome
    }

    /// Tries every journey by which `unit` comes to be on `square` once `time` half-moves are played.
    fn trace_back(
        &mut self,
        unit: PackedUnit,
        square: Sq,
        time: usize,
        has_just_moved: bool,
    ) -> Outcome {
        let Some(at) = time.checked_sub(1) else { return self.start_on(unit, square) };
        let (rules, Ply { side, visible: [before, after], .. }) =
            (self.finder.rules, &self.line[at]);
        if after.has(square) {
            return Continue(());
        }
        if !has_just_moved && !before.has(square) {
            self.trace_back(unit, square, at, false)?;
        }
        if !unit.belongs_to(*side) || !self.is_open(at) {
            return Continue(());
        }
        let pawn = standard_unit(rules, *side, Standard::Pawn);
        let promotion = rules.promotions().iter().position(|&kind| kind == unit.kind());
        let promoted =
            promotion.filter(|_| rules.promotion_squares(*side, pawn.kind()).has(square));
        let unpromoted =
            Some((unit, 0)).filter(|_| !rules.promotion_squares(*side, unit.kind()).has(square));
        for (mover, promotion) in
            unpromoted.into_iter().chain(promoted.map(|nth| (pawn, nth as u8)))
        {
            let table = rules.table(*side, mover.kind());
            let leads_there = |from: Sq| {
                table.possible_arrivals(from).has(square)
                    && table
                        .routes(from)
                        .iter()
                        .any(|it| it.to == square && (it.empty & *before).none())
            };
            for from in (rules.squares & !*before).filter(leads_there).iter() {
                let step = Choice::Step(Step { from, to: square, promotion, rook: None });
                self.with_choice(at, step, |query| query.trace_back(mover, from, at, false))?;
            }
        }
        for (step, rook) in Step::castlings(rules, *side) {
            for ([from, to], place) in
                [([step.from, step.to], Standard::King), (rook, Standard::Rook)]
            {
                if to == square && unit == standard_unit(rules, *side, place) {
                    self.with_choice(at, Choice::Step(step), |query| {
                        query.trace_back(unit, from, at, false)
                    })?;
                }
            }
        }
        Continue(())
    }

    /// Puts a unit in the diagram, if it is one of the game array and may stand there.
    fn start_on(&mut self, unit: PackedUnit, square: Sq) -> Outcome {
        let rules = self.finder.rules;
        let is_on_edge = Side::BOTH.into_iter().any(|side| rules.rank_for(side, square) == 0);
        let may_stand =
            rules.place_of(unit.kind()).is_some_and(|it| it != Standard::Pawn || !is_on_edge);
        let is_taken = self.world.units.iter().any(|&(at, _)| at == square);
        if !may_stand || is_taken || !self.finder.vacant.has(square) {
            return Continue(());
        }
        self.world.units.push((square, unit));
        let outcome = self.search();
        self.world.units.pop();
        outcome
    }
}
