//! Playing a line in a world that may still lack units and moves, to learn what it needs next.

use fairyland_grid::Offset;
use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;
use fairyland_rules::Cause;
use fairyland_rules::internal::{Candidate, Form, PackedUnit, Sight, Skip, Standard, State};
use smallvec::SmallVec;

use super::observation::{Observation, Ply, Step, standard_unit};

/// The invisible units placed so far, and their moves.
#[derive(Clone, Debug, Default)]
pub(super) struct World {
    /// As they stand in the diagram.
    pub(super) units: SmallVec<[(Sq, PackedUnit); 4]>,
    /// One for each half-move. That of a visible unit is never read.
    pub(super) moves: SmallVec<[Choice; 8]>,
}

impl World {
    /// The same without the unit that ends on `square`, and with its moves left open.
    pub(super) fn without(&self, mut square: Sq) -> Self {
        let mut world = self.clone();
        for choice in world.moves.iter_mut().rev() {
            if let Choice::Step(step) = *choice
                && step.to == square
            {
                (square, *choice) = (step.from, Choice::Open(0));
            }
        }
        world.units.retain(|unit| unit.0 != square);
        for choice in &mut world.moves {
            if let Choice::Open(undecided) = choice {
                *undecided = (1 << world.units.len()) - 1;
            }
        }
        world
    }
}

/// What is settled about a half-move of an invisible unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Step(Step),
    /// A bit for each placed unit that might yet make this move, or be captured by it. The others do
    /// neither, so without any it is the move of a unit that is still to be placed.
    Open(u16),
}

/// Why a replay stops.
pub(super) enum Obstacle<S> {
    /// No further unit can make the line legal.
    Impossible,
    /// A further unit must stand on one of `squares` once `time` half-moves are played.
    NeedsUnit { squares: S, time: usize, only: Option<PackedUnit> },
    /// A further unit must make this half-move, to one of `squares`.
    NeedsMover { ply: usize, squares: S },
    /// The placed unit `index`, now on `square`, might take part in this half-move. `marks` are the
    /// squares where it could be captured en passant.
    Undecided { ply: usize, index: usize, unit: PackedUnit, square: Sq, marks: S },
}

/// The invisible units as a replay follows them.
#[derive(Clone, Copy, Default)]
struct Hidden<S> {
    squares: S,
    /// By placed unit: where it stands, while it is on the board and not revealed.
    places: [Option<Sq>; 16],
    /// The sides that some further unit must belong to.
    lacking: [bool; 2],
}

impl<S: SquareSet> Hidden<S> {
    /// The invisible unit on `from`, if there is one, goes to `to` or ceases to be one.
    fn relocate(&mut self, from: Sq, to: Option<Sq>) {
        if self.squares.has(from)
            && let Some(place) = self.places.iter_mut().find(|place| **place == Some(from))
        {
            *place = to;
            self.squares = self.squares & !S::of(from) | S::from_squares(to);
        }
    }
}

/// Plays lines on the diagram, and takes them back.
pub(super) struct Replayer<'r, S> {
    pub(super) state: State<'r, S>,
    /// The squares whose units may not castle, be they visible or not.
    no_castling: S,
    frames: usize,
    /// The last replay, as far as it went. The next often starts the same way.
    units: SmallVec<[(Sq, PackedUnit); 4]>,
    played: Vec<(u64, Choice)>,
    /// Before each of those half-moves, and after the last.
    hidden: Vec<Hidden<S>>,
}

impl<'r, S: SquareSet> Replayer<'r, S> {
    pub(super) fn new(state: State<'r, S>, no_castling: S) -> Self {
        Self {
            state,
            no_castling,
            frames: 0,
            units: SmallVec::new(),
            played: Vec::new(),
            hidden: Vec::new(),
        }
    }

    /// Plays `line`, and leaves the position for the caller to look at until the next call. It gives
    /// the squares of the units that are still invisible. `spare` more units may be placed.
    pub(super) fn play(
        &mut self,
        line: &[Ply<S>],
        world: &World,
        spare: usize,
    ) -> Result<S, Obstacle<S>> {
        let choice = |at: usize| match line[at].seen {
            Observation::Move { step, .. } => Choice::Step(step),
            _ => world.moves[at],
        };
        if self.hidden.is_empty() || self.units != world.units {
            self.set_up(world)?;
        }
        let is_same = |&(at, &(serial, played)): &(usize, &(u64, Choice))| {
            line.get(at).is_some_and(|ply| ply.serial == serial) && choice(at) == played
        };
        let kept = self.played.iter().enumerate().take_while(is_same).count();
        self.rewind(kept + 1);
        let mut hidden = self.hidden[kept];
        for (at, ply) in line.iter().enumerate().skip(kept) {
            if at == 0 || line[at - 1].side == ply.side {
                self.require_no_check(!ply.side, at)?;
            }
            match choice(at) {
                Choice::Step(step) => self.play_step(at, ply, step, &mut hidden)?,
                Choice::Open(undecided) => {
                    self.leave_open(at, ply, undecided, &hidden)?;
                    hidden.lacking[ply.side] = true;
                }
            }
            if hidden.lacking.iter().filter(|&&lacks| lacks).count() > spare {
                return Err(Obstacle::Impossible);
            }
            for &(square, unit) in &ply.revealed {
                self.require_unit(square, at + 1, |it| it == unit, Some(unit))?;
                hidden.relocate(square, None);
            }
            self.require_no_check(ply.side, at + 1)?;
            self.played.push((ply.serial, choice(at)));
            self.hidden.push(hidden);
        }
        Ok(hidden.squares)
    }

    /// Keeps so many frames: that of the placing, and then one for each half-move.
    fn rewind(&mut self, frames: usize) {
        (frames..self.frames).for_each(|_| self.state.undo());
        self.frames = frames;
        self.played.truncate(frames.saturating_sub(1));
        self.hidden.truncate(frames);
    }

    /// Puts the invisible units in the diagram.
    fn set_up(&mut self, world: &World) -> Result<(), Obstacle<S>> {
        self.rewind(0);
        self.state.begin();
        self.frames = 1;
        let mut hidden = Hidden::<S>::default();
        for (&(square, unit), place) in world.units.iter().zip(&mut hidden.places) {
            if self.state.occupied().has(square) {
                return Err(Obstacle::Impossible);
            }
            self.state.add(square, unit, Cause::Condition);
            hidden.squares |= S::of(square);
            *place = Some(square);
        }
        (self.no_castling & hidden.squares).iter().for_each(|at| self.state.revoke_castling(at));
        hidden.lacking = Side::BOTH.map(|side| self.state.king(side).is_none());
        self.units = SmallVec::from_slice(&world.units);
        self.hidden.push(hidden);
        Ok(())
    }

    /// Lets the turn go by, if the move is left to a unit that is not placed yet.
    fn leave_open(
        &mut self,
        at: usize,
        ply: &Ply<S>,
        undecided: u16,
        hidden: &Hidden<S>,
    ) -> Result<(), Obstacle<S>> {
        let marks = |square| {
            self.state.en_passant().filter(|it| it.0 == square).map_or(S::EMPTY, |it| it.1)
        };
        let mut places =
            hidden.places.iter().enumerate().filter(|(index, _)| undecided >> index & 1 != 0);
        if let Some((index, square)) = places.find_map(|(index, place)| Some((index, (*place)?))) {
            let unit = self.state.unit_on(square);
            return Err(Obstacle::Undecided { ply: at, index, unit, square, marks: marks(square) });
        }
        if let Observation::Capture(victim) = ply.seen {
            return Err(Obstacle::NeedsMover { ply: at, squares: S::of(victim) | marks(victim) });
        }
        self.state.skip(ply.side, Skip::Series);
        self.frames += 1;
        Ok(())
    }

    fn play_step(
        &mut self,
        at: usize,
        ply: &Ply<S>,
        step: Step,
        hidden: &mut Hidden<S>,
    ) -> Result<(), Obstacle<S>> {
        let played = match step.rook {
            Some(rook) => self.castling(at, ply.side, step, rook)?,
            None => self.candidate(at, ply.side, step)?,
        };
        let movers = S::of(step.from) | S::from_squares(step.rook.map(|[corner, _]| corner));
        let is_seen = (movers & !hidden.squares).any();
        let victim = Some(played.victim).filter(|&at| played.captures() && !hidden.squares.has(at));
        let fits = match ply.seen {
            Observation::Move { victim: seen, .. } => is_seen && victim == seen,
            Observation::Capture(seen) => !is_seen && victim == Some(seen),
            Observation::Nothing => !is_seen && victim.is_none(),
        };
        if !fits || played.captures() && self.state.royals().has(played.victim) {
            return Err(Obstacle::Impossible);
        }
        self.state.play(ply.side, played);
        self.frames += 1;
        if played.captures() {
            hidden.relocate(played.victim, None);
        }
        // A castling that is seen shows both its units.
        for [from, to] in [[step.from, step.to]].into_iter().chain(step.rook) {
            hidden.relocate(from, Some(to).filter(|_| !is_seen));
        }
        Ok(())
    }

    /// The move that a step is here. Further units can only give it a victim or a hurdle.
    fn candidate(
        &mut self,
        time: usize,
        side: Side,
        Step { from, to, promotion, .. }: Step,
    ) -> Result<Candidate, Obstacle<S>> {
        if !self.state.units(side).has(from) {
            return Err(Obstacle::Impossible);
        }
        let kind = self.state.unit_on(from).kind();
        let is_plain = self.state.rules.is_simple()
            && self.state.rules.table(side, kind).specials(from).is_empty();
        let found = if is_plain {
            let form = if self.state.occupied().has(to) { Form::Capture } else { Form::Quiet };
            self.state.arrivals(side, from).has(to).then(|| Candidate::new(form, kind, from, to))
        } else {
            self.state.with_list(|state, list| {
                state.add_uncastled_candidates(side, from, list);
                list.iter().copied().find(|it| it.to == to)
            })
        };
        if let Some(found) = found {
            return Ok(Candidate { choices: u64::from(promotion).to_le_bytes(), ..found });
        }
        let (rules, occupied) = (self.state.rules, self.state.occupied());
        let routes = rules.table(side, kind).routes(from).iter();
        let clear = routes.filter(|it| it.to == to && (it.empty & occupied & !S::of(from)).none());
        let squares = clear.fold(S::EMPTY, |squares, route| {
            // A pawn that has just passed `to` stands one rank short of it.
            let passer = rules.step(to, Offset::new(0, [-1, 1][side])).filter(|_| route.en_passant);
            let victim = if route.captures { S::of(to) } else { S::EMPTY };
            squares | route.occupied | victim | S::from_squares(passer)
        });
        Err(Obstacle::NeedsUnit { squares: squares & !occupied, time, only: None })
    }

    fn castling(
        &mut self,
        time: usize,
        side: Side,
        step: Step,
        [corner, crossed]: [Sq; 2],
    ) -> Result<Candidate, Obstacle<S>> {
        let rules = self.state.rules;
        if (step.between::<S>(corner) & self.state.occupied()).any() {
            return Err(Obstacle::Impossible);
        }
        for (square, place) in [(step.from, Standard::King), (corner, Standard::Rook)] {
            let only = standard_unit(rules, side, place);
            self.require_unit(
                square,
                time,
                |it| it.belongs_to(side) && it.kind() == only.kind(),
                Some(only),
            )?;
        }
        if !self.state.castling_rights(side).any(|it| it.to == step.to) {
            return Err(Obstacle::Impossible);
        }
        self.require_no_check(side, time)?;
        self.state.begin();
        self.state.shift(step.from, crossed, Cause::Move);
        let crossing = self.require_no_check(side, time);
        self.state.undo();
        crossing?;
        let allowed = self.state.with_list(|state, list| {
            state.add_unit_candidates(side, step.from, list);
            list.iter().copied().find(|it| it.form == Form::Castling && it.to == step.to)
        });
        allowed.ok_or(Obstacle::Impossible)
    }

    fn require_unit(
        &self,
        square: Sq,
        time: usize,
        fits: impl Fn(PackedUnit) -> bool,
        only: Option<PackedUnit>,
    ) -> Result<(), Obstacle<S>> {
        match self.state.unit_on(square) {
            PackedUnit::NONE => Err(Obstacle::NeedsUnit { squares: S::of(square), time, only }),
            unit if fits(unit) => Ok(()),
            _ => Err(Obstacle::Impossible),
        }
    }

    /// The placed units stand where they must, so only a further one in its way can stop a check.
    fn require_no_check(&mut self, side: Side, time: usize) -> Result<(), Obstacle<S>> {
        let Some(king) = self.state.king(side).filter(|_| self.state.in_check(side)) else {
            return Ok(());
        };
        let mut squares = !S::EMPTY;
        self.state.each_observation(!side, king, !S::EMPTY, Sight::Check, |state, check| {
            let ways = state.open_routes(!side, check).map(|route| route.empty & !state.occupied());
            squares = ways.chain([squares]).min_by_key(|way| way.count()).unwrap_or(squares);
            squares.none()
        });
        Err(Obstacle::NeedsUnit { squares, time, only: None })
    }
}
