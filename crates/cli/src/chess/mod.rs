//! Running a file of chess problems: its threads, its output, and the saving of its work.

mod desk;
mod json;
pub mod ledger;
mod numbering;
mod problem;
mod progress;
mod protocol;

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use fairyland_grid::Stop;
use fairyland_popeye::Problem;
use fairyland_prover::Solver;
use fairyland_prover::internal::thread_pool;
use fairyland_source::{Error, Source};
use rayon::prelude::*;

use crate::failure::Result;
use crate::session::Session;
use desk::{Desk, Event};
use ledger::Ledger;
use problem::Attempt;
use progress::Progress;

/// Problems that take less than this are solved side by side. A longer one gets every thread,
/// all the memory and the progress bar.
const QUICK: Duration = Duration::from_millis(40);
const LARGEST_BATCH: usize = 512;
/// The most output that a batch holds. Its other problems are then solved one by one.
const BATCH_BYTES: usize = 4 << 20;

/// What a run prints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Text,
    /// Popeye's text with its timings.
    TimedText,
    Json,
    /// A share of the work, for `merge`.
    Part,
}

/// How to run a file.
#[derive(Default)]
pub struct Run {
    pub format: Format,
    pub plain: bool,
    /// The most bytes for tables, if not the prover's default.
    pub memory: Option<usize>,
    /// The time for each problem that sets none itself.
    pub max_time: Option<Duration>,
    pub ledger: Ledger,
}

/// What every problem of a run shares.
struct Context<'a> {
    run: &'a Run,
    source: &'a Source,
    solver: Solver,
    /// Due on Ctrl-C, and once the output has failed.
    stop: Stop,
    time_limit: Option<Duration>,
    progress: &'a Progress,
}

type Numbered = (usize, Result<Problem, Error>);

impl Run {
    /// Solves every problem of `source`. A faulty one is reported, and the rest still run.
    pub fn solve(&self, source: &Source, session: &mut Session) -> Result {
        let (threads, stop) = (session.threads(), session.interrupt().child());
        let problems = fairyland_popeye::read(source, session.catalogue()).enumerate();
        let (solver, time_limit) = (Solver::with_threads(threads), session.time_limit());
        Progress::show_during(|progress| {
            let desk = Mutex::new(Desk::new(session, source, progress, stop.clone()));
            let context = Context { run: self, source, solver, stop, time_limit, progress };
            let mut problems = problems.peekable();
            let is_batched = threads.get() > 1 && self.ledger.is_unused();
            let dropped_some =
                is_batched && !context.in_batches(&mut problems, threads.get(), &desk);
            while let Some(problem) = problems.next_if(|_| !context.stop.is_due()) {
                context.alone(problem, &desk);
            }
            let mut desk = desk.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner());
            if dropped_some || problems.peek().is_some() {
                desk.interrupted();
            }
            desk.finish()
        })
    }
}

impl Context<'_> {
    /// Solves one problem with all threads, and prints as it goes.
    fn alone(&self, (number, problem): Numbered, desk: &Mutex<Desk<'_>>) {
        let emit = |event| locked(desk).take(event);
        match problem {
            Ok(problem) => Attempt::new(self, number, &problem, &emit).run(),
            Err(error) => emit(Event::Error(error)),
        }
    }

    /// Solves problems side by side. A batch grows while they prove quick. False if some were
    /// taken and then dropped, as the run was stopped.
    fn in_batches(
        &self,
        problems: &mut impl Iterator<Item = Numbered>,
        threads: usize,
        desk: &Mutex<Desk<'_>>,
    ) -> bool {
        let (mut pool, mut size) = (None, threads);
        while !self.stop.is_due() {
            let batch: Vec<Numbered> = problems.take(size).collect();
            if batch.len() > 1 && pool.is_none() {
                pool = thread_pool(threads);
            }
            let held = AtomicUsize::new(0);
            let outputs: Vec<_> = match &pool {
                _ if batch.is_empty() => break,
                Some(pool) if batch.len() > 1 => pool.install(|| {
                    batch.par_iter().map(|problem| self.quickly(problem, threads, &held)).collect()
                }),
                _ => batch.iter().map(|_| None).collect(),
            };
            let were_quick = outputs.iter().all(Option::is_some);
            size = if were_quick { (2 * size).min(LARGEST_BATCH) } else { threads };
            for (problem, output) in batch.into_iter().zip(outputs) {
                match output {
                    Some(events) => locked(desk).take_all(events),
                    None if self.stop.is_due() => return false,
                    None => self.alone(problem, desk),
                }
            }
        }
        true
    }

    /// The output of a problem, if it is solved within [`QUICK`] and there is room for it beside
    /// the bytes that are `held`.
    fn quickly(
        &self,
        (number, problem): &Numbered,
        threads: usize,
        held: &AtomicUsize,
    ) -> Option<Vec<Event>> {
        let has_room = || held.load(Relaxed) <= BATCH_BYTES;
        let events = Mutex::new(Some(Vec::new()));
        let emit = |event| {
            if let Event::Text(text) = &event {
                held.fetch_add(text.len(), Relaxed);
            }
            match &mut *locked(&events) {
                Some(events) if has_room() => events.push(event),
                events => *events = None,
            }
        };
        let is_done = match problem {
            _ if !has_room() => false,
            Ok(problem) => Attempt::new(self, *number, problem, &emit).run_within(QUICK, threads),
            Err(error) => return Some(vec![Event::Error(error.clone())]),
        };
        locked(&events).take().filter(|_| is_done)
    }
}

/// A panic elsewhere ends the run anyway, so a poisoned lock needs no care.
fn locked<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

/// Reads a size such as `512M`, `4GB` or `1.5G`. A bare number counts in units of `bare` bytes.
pub fn memory_size(text: &str, bare: usize) -> Result<usize, &'static str> {
    let lower = text.to_ascii_lowercase();
    let (number, unit) = lower.split_at(lower.find(char::is_alphabetic).unwrap_or(lower.len()));
    let unit = match unit.trim_end_matches(['i', 'b']) {
        _ if unit.is_empty() => Some(bare as f64),
        short => ["", "k", "m", "g", "t"]
            .iter()
            .position(|&it| it == short)
            .map(|at| 1024_f64.powi(at as i32)),
    };
    let number = number.trim().parse::<f64>().ok().filter(|number| *number >= 0.0);
    let size = number.zip(unit).map(|(number, unit)| (number * unit) as usize);
    size.ok_or("expected a size, such as 512M or 4G")
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn sizes_take_any_usual_unit() {
        let sizes = ["64M", "64mb", "0.0625GiB", "65536"].map(|text| memory_size(text, 1024));
        assert_eq!(sizes, [Ok(64 << 20); 4]);
        assert!(["", "M", "-1M", "4X", "inf"].iter().all(|text| memory_size(text, 1).is_err()));
    }
}
