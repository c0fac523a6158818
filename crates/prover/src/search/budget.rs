//! Counts the work of an attempt in help and series play.

use fairyland_grid::internal::SquareSet;

use super::{POLL_INTERVAL, Search};
use crate::targets::WorkBudget;

/// The budget of an attempt, as a target set draws on it.
pub(super) struct PlanningBudget<'t, 'a, S> {
    search: &'t mut Search<'a, S>,
    overdraft: u64,
}

impl<'t, 'a, S> PlanningBudget<'t, 'a, S> {
    pub(super) fn new(search: &'t mut Search<'a, S>, overdraft: u64) -> Self {
        Self { search, overdraft }
    }
}

impl<S: SquareSet> WorkBudget for PlanningBudget<'_, '_, S> {
    fn spend(&mut self, work: u32) -> bool {
        if self.search.budget <= work.into() && self.search.overdrawn < self.overdraft {
            self.search.budget += u64::from(work);
            self.search.overdrawn += u64::from(work);
        }
        self.search.spend(work)
    }

    fn pauses(&mut self) -> bool {
        self.search.is_stopped |= self.overdraft > 0 && self.search.overdrawn > 0;
        self.search.is_stopped
    }
}

impl<S: SquareSet> Search<'_, S> {
    /// Counts the work of so many positions, and says whether the attempt is stopped.
    #[inline(always)]
    pub(super) fn spend(&mut self, work: u32) -> bool {
        if work == 0 {
            return self.is_stopped;
        }
        self.budget = self.budget.saturating_sub(work.into());
        self.is_stopped |= self.budget == 0;
        self.until_poll = self.until_poll.saturating_sub((work - 1).min(POLL_INTERVAL)).max(1);
        self.tick()
    }
}
