use std::num::NonZeroUsize;
use std::sync::{Mutex, OnceLock, PoisonError};

use fairyland_rules::internal::Workshop;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::job::prepare;
use crate::schedule::{Sink, TaskResult};
use crate::{Limits, Problem, Solution};

/// The search recurses once for each half-move, through hooks that have frames of their own.
const STACK_BYTES: usize = 64 << 20;

/// Why a problem cannot be solved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The setup cannot be played.
    #[error(transparent)]
    Setup(#[from] fairyland_rules::Error),
    /// The stipulation makes no sense, alone or with these options.
    #[error("{0}")]
    Stipulation(String),
}

/// Solves problems. It keeps compiled pieces and its threads, so one should serve for many.
#[derive(Default)]
pub struct Solver {
    pub(crate) workshop: Workshop,
    threads: Option<NonZeroUsize>,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Solver {
    /// A solver that uses all cores. Threads start only when a search lasts long enough.
    pub fn new() -> Self {
        Self::default()
    }

    /// A solver that uses this many threads, unless it is called from a pool that it can share.
    pub fn with_threads(threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..Self::default() }
    }

    /// Finds every solution. The result is the same at any number of threads.
    ///
    /// # Errors
    /// If the setup cannot be played, or the stipulation makes no sense.
    pub fn solve(&self, problem: &Problem, limits: &Limits) -> Result<Solution, Error> {
        let job = prepare(self, problem)?;
        let collector = Collector(Mutex::new(job.blank_solution()));
        let complete = job.run(limits, &|_| true, &collector);
        Ok(Solution {
            complete,
            ..collector.0.into_inner().unwrap_or_else(PoisonError::into_inner)
        })
    }

    pub(crate) fn is_single_threaded(&self) -> bool {
        self.threads == Some(NonZeroUsize::MIN)
    }

    /// The number of threads that it was given, if any.
    pub(crate) fn threads(&self) -> Option<NonZeroUsize> {
        self.threads
    }

    /// Runs `work` on as many threads as there are to spare, and on this one if none can start.
    pub(crate) fn on_all_threads(&self, work: &(dyn Fn() + Sync)) {
        let spread = || {
            rayon::scope(|scope| {
                (1..rayon::current_num_threads()).for_each(|_| scope.spawn(|_| work()));
                work();
            });
        };
        if rayon::current_thread_index().is_some() {
            return spread();
        }
        let threads = self.threads.map_or(0, NonZeroUsize::get);
        match self.pool.get_or_init(|| thread_pool(threads)) {
            Some(pool) => pool.install(spread),
            None => work(),
        }
    }
}

/// So many threads that can search, or with 0 one for each core. `None` if they cannot start.
pub fn thread_pool(threads: usize) -> Option<ThreadPool> {
    ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build().ok()
}

/// What to tell a user when a search is given up for finding too much.
pub fn too_many_moves() -> String {
    let limit = fairyland_source::internal::limits::LISTED_MOVES;
    format!("the solution is over the limit of {limit} moves listed, and is cut short")
}

struct Collector(Mutex<Solution>);

impl Sink for Collector {
    fn overflowed(&self) {
        let warnings = &mut self.0.lock().unwrap_or_else(PoisonError::into_inner).warnings;
        warnings.push(too_many_moves());
    }

    fn release(&self, result: TaskResult) {
        result.add_to(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner));
    }
}
