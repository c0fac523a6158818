//! Chooses between a blind search and one towards targets, by giving each a share of the work.
//!
//! Targets mostly win by far. They lose where the play is so short or so confined that it has
//! fewer positions than targets, and no bound tells that in advance. Both searches store true
//! failures in the one table, so an attempt that runs out of budget is not wasted, and which of
//! them finishes changes no answer.

use fairyland_grid::internal::SquareSet;
use fairyland_pieces::Side;
use fairyland_rules::internal::{Candidate, Ending, Rules};

use super::Searcher;
use super::budget::PlanningBudget;
use super::help::{Attempt, LONG, Pruning};
use crate::Node;
use crate::listing::unite;
use crate::patterns::Patterns;
use crate::program::Line;
use crate::targets::{Objective, Planned, TargetTracker};

/// The positions visited blindly before a target set is thought of. Tiny problems need no more.
const HEAD_START: u64 = 400;
/// The budget of a task's first attempt. Later ones get more.
const FIRST_BUDGET: u64 = 1 << 13;
/// Rather than lose its work, a target set may use this many times its budget.
const OVERDRAFT: u64 = 8;
/// The most moves that are kept of attempts that ran out of budget.
const MOST_KEPT: usize = 10_000;

/// One thread's means to do tasks of help and series play.
pub(crate) struct LineFinder<'a, S> {
    head_start: u64,
    split: WorkSplit<'a, S>,
    /// What the blind search prunes by, and what that was made for.
    patterns: Option<Patterns<'a, S>>,
    purpose: Option<(&'a Rules<S>, (Ending, Side))>,
}

/// How the work on the lines of one shape has been split.
#[derive(Default)]
struct WorkSplit<'a, S> {
    number: usize,
    tracker: Option<Box<TargetTracker<'a, S>>>,
    aimed_work: u64,
    blind_work: u64,
    aimed_wins: usize,
    /// The first moves that the blind search has been seen to get through.
    blind_wins: usize,
    /// Whether the blind search did better on the shape before, and that was not a trivial one.
    is_blind_favoured: bool,
}

impl<S: Default> WorkSplit<'_, S> {
    fn start_shape(&mut self, number: usize) {
        if self.number != number {
            let is_blind_favoured =
                self.blind_wins > self.aimed_wins && self.blind_work > 4 * FIRST_BUDGET;
            *self = Self { number, is_blind_favoured, ..Self::default() };
        }
    }

    /// How much work targets get for each unit of the blind search's. That search's pace so far
    /// tells what all `tasks` would cost it, and half of that is worth risking.
    fn odds(&self, line: &Line, tasks: usize) -> f64 {
        let pace = tasks as f64 / (self.blind_wins + 1) as f64;
        match self.blind_wins {
            _ if self.is_blind_favoured && self.aimed_wins == 0 => 0.5,
            0..=2 if line.length() >= LONG => (2.0 * pace).max(16.0),
            _ => pace / 2.0,
        }
    }
}

impl<'a, S: SquareSet> LineFinder<'a, S> {
    pub(crate) fn new() -> Self {
        Self { head_start: HEAD_START, split: WorkSplit::default(), patterns: None, purpose: None }
    }

    /// The lines of the shape with this `number`. With `first`, those that start so: that move has
    /// this `place` among so many `tasks`.
    pub(crate) fn lines(
        &mut self,
        searcher: &mut Searcher<'a, S>,
        (place, tasks): (usize, usize),
        (number, line): (usize, &Line),
        first: Option<Candidate>,
    ) -> Vec<Node> {
        let objective = line.objective(0, searcher.search.slice);
        self.prepare_patterns(searcher, objective);
        let mut patterns = self.patterns.as_mut().filter(|_| objective.is_some());
        let mut blind = |searcher: &mut Searcher<'a, S>| {
            let pruning = patterns.as_deref_mut().map_or(Pruning::Blind, Pruning::Patterns);
            let mut attempt = Attempt::new(line, pruning);
            searcher.search.continuations(&mut searcher.state, &mut attempt, 0, first)
        };
        let found = &mut Vec::new();
        let Some(objective) = objective.filter(|objective| {
            line.length() > 2 && objective.can_be_planned(searcher.state.rules)
        }) else {
            return within_budget(searcher, (u64::MAX, &mut 0), found, blind).unwrap_or_default();
        };
        if self.head_start > 0 {
            let nodes = within_budget(searcher, (self.head_start, &mut 0), found, &mut blind);
            self.head_start = searcher.search.budget;
            if let Some(nodes) = nodes {
                return nodes;
            }
        }
        let split = &mut self.split;
        split.start_shape(number);
        let mut budget = FIRST_BUDGET;
        loop {
            let odds = split.odds(line, tasks);
            let due = (split.aimed_work.saturating_sub(FIRST_BUDGET) as f64 / odds) as u64;
            if due <= split.blind_work {
                let (budget, tracker) = (budget.max(split.aimed_work / 4), &mut split.tracker);
                let aimed =
                    |searcher: &mut _| aimed(searcher, tracker, (number, line, objective), first);
                if let Some(nodes) =
                    within_budget(searcher, (budget, &mut split.aimed_work), found, aimed)
                {
                    split.aimed_wins += 1;
                    return nodes;
                }
            } else {
                let budget = (due - split.blind_work).max((budget as f64 / odds.max(1.0)) as u64);
                if let Some(nodes) =
                    within_budget(searcher, (budget, &mut split.blind_work), found, &mut blind)
                {
                    split.blind_wins =
                        if split.aimed_wins == 0 { place } else { split.blind_wins } + 1;
                    return nodes;
                }
            }
            budget = budget.saturating_add(budget / 2);
        }
    }

    /// Keeps the patterns in hand if they serve this objective too.
    fn prepare_patterns(&mut self, searcher: &Searcher<'a, S>, objective: Option<Objective>) {
        let Some(Objective { ending, loser, moves, .. }) = objective else { return };
        let (rules, goal) = (searcher.state.rules, (ending, loser));
        if self.purpose.is_none_or(|known| !std::ptr::eq(known.0, rules) || known.1 != goal) {
            self.patterns =
                Patterns::new(rules, goal, searcher.search.target_sets.bytes_for_patterns());
            self.purpose = Some((rules, goal));
        }
        self.patterns.iter_mut().for_each(|it| it.expect_moves(moves[loser]));
    }
}

/// Searches towards targets, which are planned first if there is no `tracker` yet.
fn aimed<'a, S: SquareSet>(
    Searcher { search, state }: &mut Searcher<'a, S>,

    tracker: &mut Option<Box<TargetTracker<'a, S>>>,
    (number, line, objective): (usize, &Line, Objective),
    first: Option<Candidate>,
) -> Vec<Node> {
    if tracker.is_none() {
        let overdraft = search.budget.saturating_mul(OVERDRAFT - 1);
        match search.target_sets.plan(
            Some(number),
            state,
            objective,
            &mut PlanningBudget::new(search, overdraft),
        ) {
            Planned::Done(planned) => *tracker = Some(planned),
            Planned::Interrupted => return Vec::new(),
            Planned::TooLarge => {}
        }
    }
    let pruning = tracker.as_deref_mut().map_or(Pruning::Unplanned, Pruning::Targets);
    search.continuations(state, &mut Attempt::new(line, pruning), 0, first)
}

/// What `work` finds, unless it runs out of budget while the search as a whole goes on. Its lines
/// are then added to `found`, in case the search is stopped before another attempt has them again.
fn within_budget<'a, S: SquareSet>(
    searcher: &mut Searcher<'a, S>,
    (budget, account): (u64, &mut u64),
    found: &mut Vec<Node>,
    work: impl FnOnce(&mut Searcher<'a, S>) -> Vec<Node>,
) -> Option<Vec<Node>> {
    let size = |trees: &[Node]| trees.iter().map(Node::size).sum::<usize>();
    (searcher.search.budget, searcher.search.overdrawn) = (budget, 0);
    searcher.search.listing.restart();
    let nodes = work(searcher);
    let search = &mut searcher.search;
    *account += budget + search.overdrawn - search.budget;
    if !search.is_stopped || search.listing.is_too_long() {
        return Some(nodes);
    }
    if search.stop.is_due() {
        return Some(unite(nodes, std::mem::take(found)));
    }
    if size(found) + size(&nodes) <= MOST_KEPT {
        *found = unite(nodes, std::mem::take(found));
    }
    search.is_stopped = false;
    None
}
