//! The charts of a problem. Threads draw each one up together, a king's square at a time.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, TryLockError};

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_rules::internal::State;

use super::cast::Cast;
use super::distances::{Distances, Fate};
use super::plan::{Halt, Planner};
use super::pursuit::{Live, Pursuit};
use super::{Meter, Quest};

/// What charts may take however little memory is allowed.
const LEAST_BYTES: usize = if cfg!(test) { 1 << 10 } else { 16 << 20 };

/// The targets of one quest from one position.
pub(super) struct Chart {
    /// By the king's square, until all are done and joined.
    sheets: Vec<Mutex<Option<Box<[Fate]>>>>,
    /// How many more fates fit.
    room: AtomicIsize,
    is_too_large: AtomicBool,
    /// One fate for each actor, target after target.
    joined: OnceLock<Arc<Vec<Fate>>>,
}

/// The outcome of drawing up a chart.
pub(crate) enum Charted<'r, S> {
    Done(Box<Pursuit<'r, S>>),
    /// The meter ran out. The squares that were finished are kept.
    Interrupted,
    /// The targets do not fit in memory. Those of a later position may.
    TooLarge,
}

pub(crate) struct Atlas {
    bytes: usize,
    threads: OnceLock<usize>,
    /// The chart last asked for, by its line's number.
    latest: Mutex<Option<(usize, Arc<Chart>)>>,
}

impl Atlas {
    /// All charts, and what `threads` need to follow them, take `bytes` or a small minimum.
    pub(crate) fn new(bytes: usize, threads: Option<NonZeroUsize>) -> Self {
        let threads = threads.map_or_else(OnceLock::new, |threads| threads.get().into());
        Self { bytes: bytes.max(LEAST_BYTES), threads, latest: Mutex::default() }
    }

    /// Charts a quest. All who name the same `line` must start from the same position, and then
    /// share the work.
    pub(crate) fn chart<'r, S: SquareSet>(
        &self,
        line: Option<usize>,
        state: &State<'r, S>,
        quest: Quest,
        meter: &mut dyn Meter,
    ) -> Charted<'r, S> {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = *self.threads.get_or_init(cores);
        let fresh = |sharers: usize| {
            // A third is left for the line before. A growing list takes twice its size.
            let bytes = self.bytes / 3 * 2 / threads * sharers;
            let actors = state.occupied().count() as usize;
            let targets = bytes / (2 * actors * size_of::<Fate>() + sharers * size_of::<Live>());
            Arc::new(Chart::new(state.rules.board.size().area(), targets * actors))
        };
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let chart = match (line, &*latest) {
            (Some(line), Some((known, chart))) if line == *known => Arc::clone(chart),
            (Some(line), known) if known.as_ref().is_none_or(|(known, _)| *known < line) => {
                Arc::clone(&latest.insert((line, fresh(threads))).1)
            }
            _ => fresh(1),
        };
        drop(latest);
        chart.draw_up(state, quest, meter)
    }
}

impl Chart {
    fn new(area: usize, most_fates: usize) -> Self {
        Self {
            sheets: (0..area).map(|_| Mutex::default()).collect(),
            room: AtomicIsize::new(most_fates.min(i32::MAX as usize) as isize),
            is_too_large: AtomicBool::new(false),
            joined: OnceLock::new(),
        }
    }

    fn draw_up<'r, S: SquareSet>(
        &self,
        state: &State<'r, S>,
        quest: Quest,
        meter: &mut dyn Meter,
    ) -> Charted<'r, S> {
        if self.is_too_large.load(Relaxed) {
            return Charted::TooLarge;
        }
        let mut distances = Distances::new(state, &quest);
        let cast = Cast::new(state, &quest, &mut distances);
        let mut planner = Planner::new(quest, &cast, &mut distances, &self.room, meter);
        // First the sheets that no other thread is at, then those that one may have left undone.
        let is_done = [false, true].into_iter().all(|waits| {
            (0..self.sheets.len()).all(|square| self.draw_sheet(&mut planner, square, waits))
        });
        if !is_done {
            return Charted::Interrupted;
        }
        if self.is_too_large.load(Relaxed) {
            self.take_sheets().for_each(drop);
            return Charted::TooLarge;
        }
        let fates =
            self.joined.get_or_init(|| Arc::new(self.take_sheets().collect::<Vec<_>>().concat()));
        Charted::Done(Box::new(Pursuit::new(cast, distances, Arc::clone(fates))))
    }

    /// False if the meter has run out.
    fn draw_sheet<S: SquareSet>(
        &self,
        planner: &mut Planner<'_, '_, S>,
        square: usize,
        waits: bool,
    ) -> bool {
        let mut sheet = match self.sheets[square].try_lock() {
            Ok(sheet) => sheet,
            Err(TryLockError::WouldBlock) if !waits => return true,
            Err(_) => self.sheets[square].lock().unwrap_or_else(PoisonError::into_inner),
        };
        if sheet.is_some() || self.is_too_large.load(Relaxed) {
            return true;
        }
        if planner.meter.pauses() {
            return false;
        }
        planner.plan_around(square as Sq);
        let fates = std::mem::take(&mut planner.targets);
        match planner.halt {
            Some(Halt::Interrupted) => _ = self.room.fetch_add(fates.len() as isize, Relaxed),
            Some(Halt::TooManyTargets) => self.is_too_large.store(true, Relaxed),
            None => *sheet = Some(fates.into()),
        }
        planner.halt != Some(Halt::Interrupted)
    }

    /// Leaves each sheet done, and empty.
    fn take_sheets(&self) -> impl Iterator<Item = Box<[Fate]>> {
        let sheets = self.sheets.iter();
        sheets.filter_map(|sheet| {
            sheet.lock().unwrap_or_else(PoisonError::into_inner).replace(Box::default())
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::{Limits, Problem, Solver};
    use fairyland_rules::Setup;
    use pretty_assertions::assert_eq;

    #[test]
    fn a_chart_that_does_not_fit_loses_no_line() {
        let solver = Solver::new();
        for (fen, stipulation) in
            [("8/3r4/3pk3/8/8/8/1R4N1/K7", "h#3.5"), ("8/8/3nk3/8/8/8/1Q6/K7", "h=3.5")]
        {
            let problem =
                Problem::new(Setup::from_fen(fen).unwrap().0, stipulation.parse().unwrap());
            let solve = |memory| solver.solve(&problem, &Limits { memory, ..Limits::default() });
            let whole = solve(1 << 28).unwrap();
            assert!(whole.solutions().next().is_some(), "{stipulation}");
            assert_eq!(solve(1 << 13).unwrap(), whole, "{stipulation}");
        }
    }
}
