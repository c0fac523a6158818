//! Play in which nobody defends: help play and series.

use fairyland_grid::internal::SquareSet;
use fairyland_pieces::Side;
use fairyland_rules::internal::{Candidate, MoveList, Skip, State};

use super::Search;
use super::budget::PlanningBudget;
use super::compulsion::keep_useful;
use crate::Node;
use crate::listing::{sort, sort_moves};
use crate::patterns::{Patterns, UsefulMoves};
use crate::program::{Line, LineEnd, TestId};
use crate::slice::{OccupancyHash, Slice};
use crate::targets::{Planned, TargetTracker};

/// Looking at this many targets costs about as much as visiting a position.
const TARGETS_PER_POSITION: usize = 24;
/// To compare a series with the patterns costs about as much as to visit this many positions.
const POSITIONS_PER_SERIES: u32 = 4;
/// To try all the loser's last moves costs at least as much as to visit this many positions.
const LAST_MOVES_WORK: u32 = 20;
const LOOKUPS_PER_POSITION: usize = 4;
/// From this many half-moves on, targets are likely to win by far.
pub(super) const LONG: u32 = 7;

/// What tells an attempt which positions to leave out.
pub(super) enum Pruning<'a, 'r, S> {
    Blind,
    /// The targets were too many so far. Each position tries to plan its own.
    Unplanned,
    Targets(&'a mut TargetTracker<'r, S>),
    /// They act once the winner has one move left.
    Patterns(&'a mut Patterns<'r, S>),
}

/// One attempt at the lines of one shape.
pub(super) struct Attempt<'a, 'r, S> {
    line: &'a Line,
    pruning: Pruning<'a, 'r, S>,
}

impl<'a, 'r, S> Attempt<'a, 'r, S> {
    pub(super) fn new(line: &'a Line, pruning: Pruning<'a, 'r, S>) -> Self {
        Self { line, pruning }
    }
}

/// Whether failures are stored for the positions before the last half-move too. That pays only
/// where judging one costs much more than looking it up.
#[inline(always)]
fn stores_last<S: SquareSet>(state: &State<'_, S>, line: &Line) -> bool {
    let rules = state.rules;
    !rules.is_simple()
        && matches!(line.end, LineEnd::Goal(_))
        && (rules.foresees_keys() || !rules.foresees_flights())
}

/// Fills `list` with the moves to try after `played` moves of a line.
#[inline]
fn add_candidates<S: SquareSet>(
    state: &mut State<'_, S>,
    line: &Line,
    played: usize,
    useful: Option<&UsefulMoves<S>>,
    list: &mut MoveList,
) {
    let side = line.mover(played);
    match (line.compels_after(played), useful) {
        (Some(goal), _) => goal.compelling_candidates(state, list),
        (None, Some(useful)) if !state.rules.is_simple() && !state.rules.selects(side) => {
            useful.movers.iter().for_each(|from| state.add_unit_candidates(side, from, list));
        }
        (None, _) => state.candidates(side, list),
    }
    if let Some(useful) = useful {
        list.retain(|candidate| useful.include(candidate));
    }
}

impl<S: SquareSet> Search<'_, S> {
    /// The lines of a nested test from this position, or with a `quota` the first so many.
    pub(super) fn nested_lines(
        &mut self,
        state: &mut State<'_, S>,
        line: &Line,
        last: Option<Candidate>,
        quota: Option<usize>,
    ) -> Vec<Node> {
        let first = line.mover(0);
        let must_pass = line.opens_with_pass;
        if must_pass && state.in_check(!first) {
            return Vec::new();
        }
        if must_pass {
            state.skip(!first, Skip::Series);
        }
        let has_targets = line.length() >= LONG
            && line.objective(0, None).is_some_and(|it| it.can_be_planned(state.rules));
        let pruning = if has_targets { Pruning::Unplanned } else { Pruning::Blind };
        let outer = (self.slice.take(), self.quota, self.is_nested);
        (self.quota, self.is_nested) = (quota, true);
        let nodes = match line.end {
            LineEnd::Test(_, test) if line.plies.is_empty() => {
                self.play_of(state, test, last.filter(|_| !must_pass))
            }
            _ => self.continuations(state, &mut Attempt::new(line, pruning), 0, None),
        };
        (self.slice, self.quota, self.is_nested) = outer;
        if must_pass {
            state.undo();
        }
        nodes
    }

    /// The first moves of the play by which `test` holds, if it does.
    fn play_of(
        &mut self,
        state: &mut State<'_, S>,
        test: TestId,
        last: Option<Candidate>,
    ) -> Vec<Node> {
        let play = self.holds(state, test, last).then(|| self.sequel(state, test, last).next);
        play.filter(|_| !self.is_stopped).unwrap_or_default()
    }

    /// Every way to finish a line after `played` of its moves. With `only`, just that move is
    /// tried.
    pub(super) fn continuations<'r>(
        &mut self,
        state: &mut State<'r, S>,
        attempt: &mut Attempt<'_, 'r, S>,
        played: usize,
        only: Option<Candidate>,
    ) -> Vec<Node> {
        let line = attempt.line;
        if self.spend(1) {
            return Vec::new();
        }
        let is_last = played == line.plies.len();
        if is_last
            && played > 0
            && let Pruning::Patterns(patterns) = &mut attempt.pruning
            && line.losers_series(played - 1).is_some()
            && !patterns.allow_last_move(state)
        {
            return Vec::new();
        }
        if is_last && !stores_last(state, line) {
            let is_on = self.is_promising(state, attempt, played);
            return if is_on { self.last_moves(state, line) } else { Vec::new() };
        }
        // Only failure is stored: where there are solutions, they must be listed again.
        let key = state.key(line.tag(played));
        let is_foreign = |slice: Slice| !slice.has_position(OccupancyHash::of(state.occupied()));
        if self.slice_at(line, played).is_some_and(is_foreign) || self.table.get(key).is_some() {
            return Vec::new();
        }
        let (constraint, beside) =
            line.plies.get(played).map_or((None, None), |ply| (ply.constraint, ply.beside));
        let is_on = self.is_promising(state, attempt, played)
            && self.meets(state, constraint, None)
            && self.meets(state, beside, None);
        let mut nodes = match (only, &attempt.pruning) {
            _ if !is_on => Vec::new(),
            _ if is_last => self.last_moves(state, line),
            (Some(first), _) => {
                state.play(line.mover(played), first);
                let node = self.branch(state, attempt, played, first);
                state.undo();
                return Vec::from_iter(node);
            }
            (None, Pruning::Unplanned) => self.plan_anew(state, attempt, played),
            (None, _) => self.branches(state, attempt, played),
        };
        if let Some(test) = beside.filter(|_| !nodes.is_empty()) {
            let others = self.play_of(state, test, None);
            self.announce_lines(state.rules, line, &others);
            nodes.extend(others);
            sort(&mut nodes);
        }
        if nodes.is_empty() && !self.is_stopped {
            self.table.set(key, 0, line.length() - played as u32);
        }
        nodes
    }

    /// The slice that is looked for, if it depends on the position after `played` moves.
    #[inline(always)]
    fn slice_at(&self, line: &Line, played: usize) -> Option<Slice> {
        self.slice.filter(|_| line.is_cut_after(played))
    }

    /// Drops moves that lead to a known failure, without playing them. Long play is mostly such
    /// moves, and looking them up together lets the waits for memory overlap.
    #[inline]
    fn drop_known_failures(
        &mut self,
        state: &State<'_, S>,
        line: &Line,
        played: usize,
        list: &mut MoveList,
    ) {
        // A parry would come between.
        if played + 1 == line.plies.len() && !stores_last(state, line) || line.has_parries {
            return;
        }
        let (side, tag) = (line.mover(played), line.tag(played + 1));
        if !state.rules.foresees_keys() {
            return self.table.preload(list.iter().map(|&it| state.likely_key_after(it, tag)));
        }
        let key = |&candidate: &Candidate| state.key_after(side, candidate, tag);
        let before = list.len();
        if let Some(slice) = self.slice_at(line, played + 1) {
            let now = OccupancyHash::of(state.occupied());
            list.retain(|it| slice.has_position(now.after(it.from, it.to)) || key(it).is_none());
        }
        self.table.preload(list.iter().filter_map(key));
        list.retain(|it| key(it).is_none_or(|key| self.table.get(key).is_none()));
        self.spend(((before - list.len()) / LOOKUPS_PER_POSITION) as u32);
    }

    #[inline]
    fn is_promising<'r>(
        &mut self,
        state: &mut State<'r, S>,
        attempt: &mut Attempt<'_, 'r, S>,
        played: usize,
    ) -> bool {
        match &mut attempt.pruning {
            Pruning::Targets(tracker) => {
                !self.spend((tracker.len() / TARGETS_PER_POSITION) as u32)
                    && tracker.is_alive(state, attempt.line.moves_left(played))
            }
            Pruning::Patterns(patterns) => match attempt.line.losers_series(played) {
                Some(moves @ 2..) => {
                    !self.spend(POSITIONS_PER_SERIES) && patterns.allow_series(state, moves)
                }
                _ => true,
            },
            Pruning::Blind | Pruning::Unplanned => true,
        }
    }

    fn plan_anew<'r>(
        &mut self,
        state: &mut State<'r, S>,
        attempt: &mut Attempt<'_, 'r, S>,

        played: usize,
    ) -> Vec<Node> {
        let line = attempt.line;
        let Some(objective) = line.objective(played, self.slice) else {
            return Vec::new();
        };
        match self.target_sets.plan(None, state, objective, &mut PlanningBudget::new(self, 0)) {
            Planned::Done(mut tracker) => self.branches(
                state,
                &mut Attempt::new(line, Pruning::Targets(&mut tracker)),
                played,
            ),
            Planned::Interrupted => Vec::new(),
            Planned::TooLarge => self.branches(state, attempt, played),
        }
    }

    fn branches<'r>(
        &mut self,
        state: &mut State<'r, S>,
        attempt: &mut Attempt<'_, 'r, S>,
        played: usize,
    ) -> Vec<Node> {
        let (side, mut nodes) = (attempt.line.mover(played), Vec::new());
        let is_last = attempt.line.losers_series(played) == Some(1);
        let compels = attempt.line.compels_after(played).is_some();
        let mut useful = None;
        if let Pruning::Patterns(patterns) = &mut attempt.pruning {
            useful = (is_last && !compels)
                .then(|| patterns.useful_moves(state, LAST_MOVES_WORK))
                .flatten();
            self.spend(patterns.take_work());
        }
        if useful.as_ref().is_some_and(|useful| useful.movers.none()) {
            return nodes;
        }
        state.with_list(|state, list| {
            add_candidates(state, attempt.line, played, useful.as_ref(), list);
            match &mut attempt.pruning {
                Pruning::Targets(tracker) => {
                    tracker.sift(state, side, attempt.line.moves_left(played)[side] - 1, list);
                }
                Pruning::Patterns(patterns) if is_last && compels => {
                    keep_useful(patterns, state, list)
                }
                _ => {}
            }
            self.drop_known_failures(state, attempt.line, played, list);
            if self.quota.is_some() {
                return self.first_branches(state, attempt, played, list, &mut nodes);
            }
            // Threads that took the moves in one order would meet in the same positions, and do
            // the same work at once.
            let thread = rayon::current_thread_index().unwrap_or(0);
            let (earlier, later) = list.split_at(list.len() * (thread * 5 % 8) / 8);
            for &candidate in later.iter().chain(earlier) {
                self.add_branches(state, attempt, played, candidate, &mut nodes);
            }
        });
        sort(&mut nodes);
        nodes
    }

    /// Tries the moves in the order in which they are shown, until the quota of lines is full.
    fn first_branches<'r>(
        &mut self,
        state: &mut State<'r, S>,
        attempt: &mut Attempt<'_, 'r, S>,
        played: usize,
        list: &mut MoveList,
        nodes: &mut Vec<Node>,
    ) {
        let quota = self.quota;
        sort_moves(state, list);
        // The order among moves that go the same way shows only once they are played.
        for alike in list.chunk_by(|one, other| (one.from, one.to) == (other.from, other.to)) {
            let known = nodes.len();
            alike.iter().for_each(|&it| self.add_branches(state, attempt, played, it, nodes));
            let found: usize = nodes[known..].iter().map(Node::lines).sum();
            self.quota = self.quota.map(|quota| quota.saturating_sub(found));
            if self.quota == Some(0) {
                break;
            }
        }
        self.quota = quota;
    }

    #[inline(always)]
    fn add_branches<'r>(
        &mut self,
        state: &mut State<'r, S>,
        attempt: &mut Attempt<'_, 'r, S>,
        played: usize,
        candidate: Candidate,
        nodes: &mut Vec<Node>,
    ) {
        state.each_outcome(attempt.line.mover(played), candidate, |state, candidate| {
            nodes.extend(self.branch(state, attempt, played, candidate));
            false
        });
    }

    /// The move that has just been played, if a line goes on from it.
    #[inline]
    fn branch<'r>(
        &mut self,
        state: &mut State<'r, S>,
        attempt: &mut Attempt<'_, 'r, S>,
        played: usize,
        candidate: Candidate,
    ) -> Option<Node> {
        let line = attempt.line;
        let (ply, last) = (&line.plies[played], Some(candidate));
        if !self.meets(state, ply.requirement, last) {
            return None;
        }
        if let LineEnd::Test(side, test) = line.end
            && played + 1 == line.plies.len()
        {
            return self.tested_move(state, line, candidate, (side, test));
        }
        let next =
            self.following(state, attempt, (ply.mover, candidate), |search, state, attempt| {
                search.after_move(state, attempt, played + 1)
            });
        if next.is_empty() || !self.meets(state, ply.late_requirement, last) {
            return None;
        }
        let mut node = self.node(state, ply.mover, candidate).with_next(next);
        node.restart_numbers(line.restarts.contains(&played));
        Some(node)
    }

    /// The last free move of a line, which has just been played, if `test` holds with `side` to
    /// move.
    fn tested_move(
        &mut self,
        state: &mut State<'_, S>,
        line: &Line,
        candidate: Candidate,
        (side, test): (Side, TestId),
    ) -> Option<Node> {
        let played = line.plies.len() - 1;
        let mover = line.mover(played);
        let mut node = if side == mover {
            if state.in_check(!side) {
                return None;
            }
            state.skip(!side, Skip::Series);
            let next = self.play_of(state, test, None);
            state.undo();
            (!next.is_empty()).then(|| self.node(state, mover, candidate).with_next(next))?
        } else {
            let node = self
                .holds(state, test, Some(candidate))
                .then(|| self.node(state, mover, candidate))?;
            self.with_end(state, node, test, Some(candidate))
        };
        node.restart_numbers(line.restarts.contains(&played));
        self.announce_lines(state.rules, line, std::slice::from_ref(&node));
        (!self.is_stopped).then_some(node)
    }

    fn after_move<'r>(
        &mut self,
        state: &mut State<'r, S>,
        attempt: &mut Attempt<'_, 'r, S>,
        played: usize,
    ) -> Vec<Node> {
        let ply = &attempt.line.plies[played - 1];
        let idle = !ply.mover;
        if attempt.line.mover(played) == idle {
            return self.continuations(state, attempt, played, None);
        }
        if !state.in_check(idle) {
            state.skip(idle, Skip::Series);
            let next = self.continuations(state, attempt, played, None);
            state.undo();
            return next;
        }
        let mut parries = Vec::new();
        if let Some(requirement) = ply.parry {
            state.each_move(idle, |state, parry| {
                if !self.meets(state, requirement, Some(parry)) {
                    return false;
                }
                let next =
                    self.following(state, attempt, (idle, parry), |search, state, attempt| {
                        search.continuations(state, attempt, played, None)
                    });
                if !next.is_empty() {
                    parries.push(self.node(state, idle, parry).with_next(next));
                }
                false
            });
            sort(&mut parries);
        }
        parries
    }

    fn last_moves(&mut self, state: &mut State<'_, S>, line: &Line) -> Vec<Node> {
        let mut nodes = match line.end {
            LineEnd::Goal(goal) if goal.can_be_reached(state) => {
                self.goal_moves(state, goal, self.slice)
            }
            LineEnd::Compelled(goal) if self.is_compelled(state, goal) => {
                self.goal_moves(state, goal, self.slice)
            }
            LineEnd::Test(_, test) => self.play_of(state, test, None),
            _ => return Vec::new(),
        };
        nodes
            .iter_mut()
            .for_each(|node| node.restart_numbers(line.restarts.contains(&line.plies.len())));
        self.announce_lines(state.rules, line, &nodes);
        nodes
    }

    /// Does `work` with the trail and the tracker told of the move that has just been played.
    #[inline(always)]
    fn following<'w, 'r>(
        &mut self,
        state: &mut State<'r, S>,
        attempt: &mut Attempt<'w, 'r, S>,
        (side, played): (Side, Candidate),
        work: impl FnOnce(&mut Self, &mut State<'r, S>, &mut Attempt<'w, 'r, S>) -> Vec<Node>,
    ) -> Vec<Node> {
        let mut mark = 0;
        if let Pruning::Targets(tracker) = &mut attempt.pruning {
            mark = tracker.enter(state, played);
        }
        self.trail.push((side, played));
        let nodes = work(self, state, attempt);
        self.trail.pop();
        if let Pruning::Targets(tracker) = &mut attempt.pruning {
            tracker.leave(mark);
        }
        nodes
    }
}
