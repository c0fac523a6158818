//! Chooses between a blind search and one towards targets, by letting them race.
//!
//! Targets mostly win by far. They lose where the play is so short or so confined that it has
//! fewer positions than targets, and no bound tells that in advance. Both searches store true
//! failures in the one table, so an attempt that runs out of fuel is not wasted, and which of them
//! finishes changes no answer.

use fairyland_grid::internal::SquareSet;
use fairyland_rules::internal::Candidate;

use super::help::{Guide, Walk};
use super::{Line, POLL_INTERVAL, Search, Searcher};
use crate::Node;
use crate::targets::{Atlas, Charted, Meter, Pursuit, Quest};
use crate::tasks::Task;
use crate::trees::unite;

/// The positions visited blindly before a chart is thought of. Tiny problems need no more.
const HEAD_START: u64 = 400;
/// The fuel of a task's first attempt. Later ones get more.
const FIRST_FUEL: u64 = 1 << 13;
/// Rather than lose its work, a chart may use this many times its fuel.
const OVERDRAFT: u64 = 8;
/// The most moves that are kept of attempts that ran out of fuel.
const MOST_KEPT: usize = 10_000;
/// From this many half-moves on, targets are likely to win by far.
const LONG: u32 = 7;

/// One thread's means to do tasks of help and series play.
pub(crate) struct Racer<'a, S> {
    atlas: &'a Atlas,
    head_start: u64,
    heat: Heat<'a, S>,
}

/// The race for the lines of one shape.
#[derive(Default)]
struct Heat<'a, S> {
    number: usize,
    pursuit: Option<Box<Pursuit<'a, S>>>,
    aimed_work: u64,
    blind_work: u64,
    aimed_wins: usize,
    /// The first moves that the blind search has been seen to get through.
    blind_wins: usize,
    /// Whether the blind search won the race before, and that was not a trivial one.
    is_blind_favoured: bool,
}

impl<S> Heat<'_, S> {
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

impl<'a, S: SquareSet> Racer<'a, S> {
    pub(crate) fn new(atlas: &'a Atlas) -> Self {
        Self { atlas, head_start: HEAD_START, heat: Heat::default() }
    }

    /// The lines of a task, whose shape has this `number`. With `first`, those that start so.
    pub(crate) fn lines(
        &mut self,
        searcher: &mut Searcher<'a, S>,
        task: &Task,
        (number, line): (usize, &Line),
        first: Option<Candidate>,
    ) -> Vec<Node> {
        let blind = |searcher: &mut Searcher<'a, S>| {
            let mut walk = Walk { line, guide: Guide::Blind };
            searcher.search.continuations(&mut searcher.state, &mut walk, 0, first)
        };
        let quest = line.quest(searcher.search.stipulation.goal, 0, searcher.search.slice);
        let found = &mut Vec::new();
        let Some(quest) =
            quest.filter(|quest| line.length() > 2 && quest.can_be_charted(searcher.state.rules))
        else {
            return attempt(searcher, (u64::MAX, &mut 0), found, blind).unwrap_or_default();
        };
        if self.head_start > 0 {
            let nodes = attempt(searcher, (self.head_start, &mut 0), found, blind);
            self.head_start = searcher.search.fuel;
            if let Some(nodes) = nodes {
                return nodes;
            }
        }
        self.enter_heat(number);
        let (atlas, heat) = (self.atlas, &mut self.heat);
        let ((place, tasks), mut fuel) = (task.first_move.unwrap_or((0, 1)), FIRST_FUEL);
        loop {
            let odds = heat.odds(line, tasks);
            let due = (heat.aimed_work.saturating_sub(FIRST_FUEL) as f64 / odds) as u64;
            if due <= heat.blind_work {
                let (fuel, pursuit) = (fuel.max(heat.aimed_work / 4), &mut heat.pursuit);
                let aimed = |searcher: &mut _| {
                    aimed(searcher, atlas, pursuit, (number, line, quest), first)
                };
                if let Some(nodes) = attempt(searcher, (fuel, &mut heat.aimed_work), found, aimed) {
                    heat.aimed_wins += 1;
                    return nodes;
                }
            } else {
                let fuel = (due - heat.blind_work).max((fuel as f64 / odds.max(1.0)) as u64);
                if let Some(nodes) = attempt(searcher, (fuel, &mut heat.blind_work), found, blind) {
                    heat.blind_wins =
                        if heat.aimed_wins == 0 { place } else { heat.blind_wins } + 1;
                    return nodes;
                }
            }
            fuel = fuel.saturating_add(fuel / 2);
        }
    }

    fn enter_heat(&mut self, number: usize) {
        let last = &self.heat;
        if last.number != number {
            let is_blind_favoured =
                last.blind_wins > last.aimed_wins && last.blind_work > 4 * FIRST_FUEL;
            self.heat = Heat { number, is_blind_favoured, ..Heat::default() };
        }
    }
}

/// Searches towards targets, which are charted first if there is no `pursuit` yet.
fn aimed<'a, S: SquareSet>(
    Searcher { search, state }: &mut Searcher<'a, S>,
    atlas: &Atlas,
    pursuit: &mut Option<Box<Pursuit<'a, S>>>,
    (number, line, quest): (usize, &Line, Quest),
    first: Option<Candidate>,
) -> Vec<Node> {
    if pursuit.is_none() {
        let overdraft = search.fuel.saturating_mul(OVERDRAFT - 1);
        match atlas.chart(Some(number), state, quest, &mut Tank::new(search, overdraft)) {
            Charted::Done(charted) => *pursuit = Some(charted),
            Charted::Interrupted => return Vec::new(),
            Charted::TooLarge => {}
        }
    }
    let guide = pursuit.as_deref_mut().map_or(Guide::Uncharted(atlas), Guide::Pursuit);
    search.continuations(state, &mut Walk { line, guide }, 0, first)
}

/// What `work` finds, unless it runs out of fuel while the search as a whole goes on. Its lines are
/// then added to `found`, in case the search is stopped before another attempt has them again.
fn attempt<'a, S: SquareSet>(
    searcher: &mut Searcher<'a, S>,
    (fuel, account): (u64, &mut u64),
    found: &mut Vec<Node>,
    work: impl FnOnce(&mut Searcher<'a, S>) -> Vec<Node>,
) -> Option<Vec<Node>> {
    let size = |trees: &[Node]| trees.iter().map(Node::size).sum::<usize>();
    (searcher.search.fuel, searcher.search.overdrawn) = (fuel, 0);
    searcher.search.listing.restart();
    let nodes = work(searcher);
    let search = &mut searcher.search;
    *account += fuel + search.overdrawn - search.fuel;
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

/// The fuel of an attempt, as a chart draws on it.
pub(super) struct Tank<'t, 'a> {
    search: &'t mut Search<'a>,
    overdraft: u64,
}

impl<'t, 'a> Tank<'t, 'a> {
    pub(super) fn new(search: &'t mut Search<'a>, overdraft: u64) -> Self {
        Self { search, overdraft }
    }
}

impl Meter for Tank<'_, '_> {
    fn spend(&mut self, work: u32) -> bool {
        if self.search.fuel <= work.into() && self.search.overdrawn < self.overdraft {
            self.search.fuel += u64::from(work);
            self.search.overdrawn += u64::from(work);
        }
        self.search.spend(work)
    }

    fn pauses(&mut self) -> bool {
        self.search.is_stopped |= self.overdraft > 0 && self.search.overdrawn > 0;
        self.search.is_stopped
    }
}

impl Search<'_> {
    /// Counts the work of so many positions, and says whether the attempt is stopped.
    #[inline(always)]
    pub(super) fn spend(&mut self, work: u32) -> bool {
        if work == 0 {
            return self.is_stopped;
        }
        self.fuel = self.fuel.saturating_sub(work.into());
        self.is_stopped |= self.fuel == 0;
        self.until_poll = self.until_poll.saturating_sub((work - 1).min(POLL_INTERVAL)).max(1);
        self.tick()
    }
}
