//! Hands tasks to threads, and their results to the caller in task order.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use fairyland_grid::Stop;
use fairyland_source::internal::limits::LISTED_MOVES;
use rustc_hash::FxHashSet;

use crate::tasks::Agenda;
use crate::trees::Witness;
use crate::{Mark, Node, Phase, Problem, Solution, Solver};

/// Most problems are solved before threads could start, so one thread tries alone for this long.
const ALONE: Duration = Duration::from_millis(4);
/// The most moves that tasks may hold before their turn to be released. Beyond that they wait.
const MOST_AHEAD: usize = LISTED_MOVES / 8;
const NAP: Duration = Duration::from_millis(2);

/// What one task found.
#[derive(Clone, Debug)]
pub struct TaskResult {
    /// The task's number.
    pub task: usize,
    /// Its section's place in the solution.
    pub section: usize,
    /// False if it was cut short. What it holds is then true, but may not be all.
    pub complete: bool,
    /// Its share of [`Section::moves`](crate::Section::moves).
    pub moves: Vec<Node>,
    /// Its share of [`Section::threats`](crate::Section::threats).
    pub threats: Vec<Node>,
    /// See [`Section::zugzwang`](crate::Section::zugzwang).
    pub zugzwang: bool,
}

impl TaskResult {
    pub(crate) fn new(task: usize, section: usize) -> Self {
        Self {
            task,
            section,
            complete: false,
            moves: Vec::new(),
            threats: Vec::new(),
            zugzwang: false,
        }
    }

    fn size(&self) -> usize {
        self.threats.iter().chain(&self.moves).map(Node::size).sum()
    }

    /// Appends it to its section.
    pub fn add_to(self, solution: &mut Solution) {
        let section = &mut solution.sections[self.section];
        section.moves.extend(self.moves);
        section.threats.extend(self.threats);
        section.zugzwang |= self.zugzwang;
    }
}

/// Where results go. Any thread may call it, but only one at a time.
pub trait Sink: Sync {
    /// Whether it wants to hear of each solution at once.
    fn wants_news(&self) -> bool {
        false
    }

    /// A solution has just been proved: a key with no play after it, or one whole line.
    fn proved(&self, _section: usize, _solution: &Node) {}

    /// A task has just been done in full, perhaps before earlier ones.
    fn finished(&self, _result: &TaskResult) {}

    /// More moves were found than can be listed, and the search is given up.
    fn overflowed(&self) {}

    /// A result in task order, with the limits on the number of solutions applied.
    fn release(&self, result: TaskResult);
}

pub(crate) struct Schedule<'a> {
    agenda: &'a Agenda,
    problem: &'a Problem,
    sink: &'a dyn Sink,
    stop: Stop,
    books: Mutex<Books>,
}

#[derive(Default)]
struct Books {
    waiting: BTreeSet<usize>,
    unreleased: BTreeSet<usize>,
    results: BTreeMap<usize, TaskResult>,
    /// For the section being released: its number, its solutions so far and their length.
    tally: (usize, usize, u32),
    is_cut_short: bool,
    /// The moves released so far.
    listed: usize,
    /// By task: the moves that it holds, until it is released.
    held: BTreeMap<usize, usize>,
    /// By task, until it is done: hashes of the solutions told, since it may find them again.
    told: BTreeMap<usize, FxHashSet<u64>>,
}

impl<'a> Schedule<'a> {
    pub(crate) fn new(
        agenda: &'a Agenda,
        problem: &'a Problem,
        wanted: &dyn Fn(usize) -> bool,
        sink: &'a dyn Sink,
        stop: &Stop,
    ) -> Self {
        let waiting: BTreeSet<usize> =
            (0..agenda.tasks.len()).filter(|&number| wanted(number)).collect();
        let books = Books { unreleased: waiting.clone(), waiting, ..Books::default() };
        Self { agenda, problem, sink, stop: stop.child(), books: Mutex::new(books) }
    }

    /// Runs `work` until every task is done or the search is stopped. True if none was cut short.
    pub(crate) fn run(&self, solver: &Solver, work: &(dyn Fn(&Stop) + Sync)) -> bool {
        let work = |stop: &Stop| {
            let _alarm = StopOnPanic(&self.stop);
            work(stop);
        };
        if solver.is_single_threaded() {
            work(&self.stop);
        } else {
            work(&self.stop.after(ALONE));
            if !self.books().waiting.is_empty() && !self.stop.is_due() {
                solver.on_all_threads(&|| work(&self.stop));
            }
        }
        let mut books = self.books();
        while let Some(number) = books.unreleased.pop_first() {
            books.is_cut_short = true;
            if let Some(result) = books.results.remove(&number) {
                self.release(&mut books, result);
            }
        }
        !books.is_cut_short
    }

    pub(crate) fn take(&self, stop: &Stop) -> Option<usize> {
        if stop.is_due() { None } else { self.books().waiting.pop_first() }
    }

    pub(crate) fn finish(&self, result: TaskResult) {
        let mut books = self.books();
        if !books.unreleased.contains(&result.task) {
            return;
        }
        if result.complete {
            books.told.remove(&result.task);
            self.sink.finished(&result);
        } else {
            // It is done again if only the time for working alone is up.
            books.waiting.insert(result.task);
            if result.moves.is_empty() {
                return;
            }
        }
        books.held.extend(Some((result.task, result.size())).filter(|(_, moves)| *moves > 0));
        self.enter(&mut books, result);
    }

    /// Gives up the search, since a task has found too much, unless that task is no longer wanted.
    pub(crate) fn overflow(&self, result: TaskResult) {
        let mut books = self.books();
        if books.unreleased.contains(&result.task) {
            self.count_listed(&mut books, LISTED_MOVES + 1);
            books.results.insert(result.task, result);
        }
    }

    fn count_listed(&self, books: &mut Books, moves: usize) {
        if books.listed <= LISTED_MOVES && books.listed + moves > LISTED_MOVES {
            self.sink.overflowed();
            self.stop.request();
        }
        books.listed += moves;
    }

    /// Enters what an earlier run has found for a task.
    pub(crate) fn recall(&self, result: TaskResult) {
        let mut books = self.books();
        if books.waiting.contains(&result.task) {
            if result.complete {
                books.waiting.remove(&result.task);
            }
            self.enter(&mut books, result);
        }
    }

    fn enter(&self, books: &mut Books, result: TaskResult) {
        books.results.insert(result.task, result);
        while let Some(&number) = books.unreleased.first()
            && books.results.get(&number).is_some_and(|result| result.complete)
            && let Some(result) = books.results.remove(&number)
        {
            books.unreleased.pop_first();
            self.release(books, result);
        }
        if books.unreleased.is_empty() {
            self.stop.request();
        }
    }

    fn release(&self, books: &mut Books, mut result: TaskResult) {
        let (options, task) = (&self.problem.options, &self.agenda.tasks[result.task]);
        if books.tally.0 != task.section {
            books.tally = (task.section, 0, 0);
        }
        let most = options.max_solutions.unwrap_or(usize::MAX);
        result.moves.retain_mut(|node| {
            let room = most - books.tally.1;
            if room > 0 && task.length > 0 {
                if options.max_solutions.is_some() {
                    node.truncate(room);
                }
                books.tally = (task.section, books.tally.1 + node.lines(), task.length);
            } else if room > 0 && node.mark == Some(Mark::Key) {
                books.tally.1 += 1;
            }
            room > 0
        });
        let (_, found, length) = books.tally;
        let is_dropped = |number: &usize| {
            let later = &self.agenda.tasks[*number];
            let is_longer = options.stop_on_short_solutions && found > 0 && later.length > length;
            later.section == task.section && (found >= most || is_longer)
        };
        if found >= most || options.stop_on_short_solutions && !result.moves.is_empty() {
            books.is_cut_short |= found >= most || books.unreleased.iter().any(is_dropped);
            books.unreleased.retain(|number| !is_dropped(number));
            books.waiting.retain(|number| !is_dropped(number));
        }
        books.held.retain(|number, _| books.unreleased.contains(number));
        self.count_listed(books, result.size());
        self.sink.release(result);
    }

    fn books(&self) -> MutexGuard<'_, Books> {
        self.books.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Witness for Schedule<'_> {
    /// The first task that is not released never waits, so the wait of the others ends.
    fn may_hold(&self, task: usize, moves: usize, stop: &Stop) -> bool {
        loop {
            let mut books = self.books();
            let Some(&first) =
                books.unreleased.first().filter(|_| books.unreleased.contains(&task))
            else {
                return false;
            };
            books.held.insert(task, moves);
            if task == first {
                return books.listed + moves <= LISTED_MOVES;
            }
            let ahead: usize = books.held.range(first + 1..).map(|(_, moves)| moves).sum();
            if ahead <= MOST_AHEAD || stop.is_due() {
                return true;
            }
            drop(books);
            std::thread::sleep(NAP);
        }
    }

    fn wants_news(&self, task: usize) -> bool {
        let section = &self.agenda.sections[self.agenda.tasks[task].section];
        section.phase == Phase::Play && self.sink.wants_news()
    }

    fn proved(&self, task: usize, solution: &Node) {
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(solution);
        let mut books = self.books();
        if books.told.entry(task).or_default().insert(hash) {
            self.sink.proved(self.agenda.tasks[task].section, solution);
        }
    }
}

/// Keeps other threads from waiting for a task whose thread has panicked.
struct StopOnPanic<'a>(&'a Stop);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.request();
        }
    }
}
