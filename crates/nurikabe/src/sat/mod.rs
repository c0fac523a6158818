//! Search that learns clauses from conflicts, around a theory that explains its own deductions.
//!
//! It knows nothing of Nurikabe. It is deterministic, and counts effort in steps, not in time.

mod clauses;
mod learn;
mod order;
mod trail;

use fairyland_grid::Stop;

use self::clauses::Clauses;
use self::learn::Analysis;
use self::order::Order;
pub(crate) use self::trail::{Conflict, Lit, NEVER, Reason, Trail, Var};

/// The fewest conflicts between two restarts.
const RESTART: u64 = 100;
/// The fewest conflicts between two clear-outs of learnt clauses.
const REDUCTION: u64 = 2000;

/// Constraints that are not written out as clauses.
pub(crate) trait Theory {
    /// Draws the cheap consequences of a literal. Each is announced once, in order.
    fn assigned(&mut self, lit: Lit, trail: &mut Trail) -> Result<(), Conflict>;

    /// Draws costly consequences, stopping after some. Adding none means that there are none.
    fn propagate(&mut self, trail: &mut Trail) -> Result<(), Conflict>;

    /// Takes back the latest literal that was announced.
    fn retract(&mut self, lit: Lit);

    /// Pushes variables whose values, all set before `time`, imply `lit`.
    fn explain(&mut self, lit: Lit, tag: u8, trail: &Trail, time: u32, causes: &mut Vec<Var>);

    /// The value to try first for a variable.
    fn first_try(&self, var: Var) -> Lit;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    Found,
    Impossible,
    /// The stop token or the budget ended the search.
    Unknown,
}

/// When to give up: on request, or after a number of steps. A step is a decision or a conflict.
pub(crate) struct Budget<'a> {
    pub stop: &'a Stop,
    pub steps: u64,
}

impl<'a> Budget<'a> {
    pub fn unlimited(stop: &'a Stop) -> Self {
        Self { stop, steps: u64::MAX }
    }

    /// Takes one step, if one is left.
    fn spend(&mut self) -> bool {
        if self.stop.is_due() {
            self.steps = 0;
        }
        self.steps.checked_sub(1).map(|left| self.steps = left).is_some()
    }

    /// Runs `task` on at most `steps` of this budget.
    pub fn lend<R>(&mut self, steps: u64, task: impl FnOnce(&mut Self) -> R) -> R {
        let lent = steps.min(self.steps);
        let mut part = Self { stop: self.stop, steps: lent };
        let result = task(&mut part);
        self.steps -= lent - part.steps;
        result
    }
}

pub(crate) struct Solver<T> {
    pub theory: T,
    pub trail: Trail,
    clauses: Clauses,
    order: Order,
    analysis: Analysis,
    /// How much of the trail has been propagated.
    head: usize,
    conflicts: u64,
    /// The variable of the latest conflict.
    pub trouble: Option<Var>,
    restarts: u64,
    reductions: u64,
    next_reduction: u64,
    is_impossible: bool,
}

impl<T: Theory> Solver<T> {
    pub fn new(vars: usize, theory: T) -> Self {
        Self {
            theory,
            trail: Trail::new(vars),
            clauses: Clauses::new(vars),
            order: Order::new(vars),
            analysis: Analysis::new(vars),
            head: 1,
            conflicts: 0,
            trouble: None,
            restarts: 0,
            reductions: 0,
            next_reduction: REDUCTION,
            is_impossible: false,
        }
    }

    /// Offers variables for decisions. Their values must settle all the others.
    pub fn offer(&mut self, vars: impl Iterator<Item = Var>) {
        vars.for_each(|var| self.order.insert(var));
    }

    /// Requires one of some distinct literals. The list is left in no useful state.
    pub fn require(&mut self, lits: &mut Vec<Lit>) {
        self.backtrack(0);
        lits.retain(|&lit| self.trail.truth(lit) != Some(false));
        match lits[..] {
            _ if lits.iter().any(|&lit| self.trail.truth(lit) == Some(true)) => {}
            [] => self.is_impossible = true,
            [only] => self.trail.push(only, Reason::Given),
            _ => _ = self.clauses.add(lits, 0, 0),
        }
    }

    /// Rules out the solution just found, by the decisions that led to it.
    pub fn exclude(&mut self) {
        let decisions = self.trail.starts.iter().rev().map(|&start| !self.trail.lits[start]);
        let mut clause: Vec<Lit> = decisions.collect();
        if clause.len() < 2 {
            return self.require(&mut clause);
        }
        self.backtrack(self.trail.level() - 1);
        let reason = Reason::Clause(self.clauses.add(&clause, 0, 0));
        self.trail.push(clause[0], reason);
    }

    /// Tries each literal alone, and learns from those that fail at once.
    pub fn probe(&mut self, lits: impl Iterator<Item = Lit>, budget: &mut Budget<'_>) {
        self.backtrack(0);
        self.settle();
        for lit in lits {
            if self.trail.truth(lit).is_none() {
                if self.is_impossible || !budget.spend() {
                    return;
                }
                self.decide(lit);
                self.settle();
                self.backtrack(0);
            }
        }
    }

    /// Looks for values that meet every constraint and the assumption. They stay on the trail.
    pub fn search(&mut self, assumption: Option<Lit>, budget: &mut Budget<'_>) -> Answer {
        if assumption.is_some() {
            self.backtrack(0);
        }
        let mut next_restart = self.conflicts + self.restart_interval();
        while budget.spend() {
            self.settle_once();
            if self.is_impossible {
                return Answer::Impossible;
            }
            if self.head < self.trail.lits.len() {
                continue;
            }
            if self.conflicts >= next_restart || self.conflicts >= self.next_reduction {
                self.restart();
                next_restart = self.conflicts + self.restart_interval();
                continue;
            }
            match assumption.map(|lit| (lit, self.trail.truth(lit))) {
                Some((_, Some(false))) => return Answer::Impossible,
                Some((lit, None)) => self.decide(lit),
                _ => match self.choose() {
                    Some(lit) => self.decide(lit),
                    None => return Answer::Found,
                },
            }
        }
        Answer::Unknown
    }

    /// Intervals follow Luby's sequence: 1, 1, 2, 1, 1, 2, 4, ...
    fn restart_interval(&self) -> u64 {
        let mut index = self.restarts + 1;
        while !(index + 1).is_power_of_two() {
            index -= (1 << index.ilog2()) - 1;
        }
        RESTART * index.div_ceil(2)
    }

    fn restart(&mut self) {
        self.backtrack(0);
        self.restarts += 1;
        if self.conflicts >= self.next_reduction {
            self.reductions += 1;
            self.next_reduction = self.conflicts + REDUCTION + 100 * self.reductions.min(200);
            self.clauses.reduce(&self.trail);
        }
    }

    fn choose(&mut self) -> Option<Lit> {
        let var =
            std::iter::from_fn(|| self.order.pop()).find(|&v| self.trail.value(v).is_none())?;
        Some(self.theory.first_try(var))
    }

    fn decide(&mut self, lit: Lit) {
        self.trail.starts.push(self.trail.lits.len());
        self.trail.push(lit, Reason::Given);
    }

    /// Propagates and learns until there is no conflict, or no hope.
    fn settle(&mut self) {
        self.settle_once();
        while !self.is_impossible && self.head < self.trail.lits.len() {
            self.settle_once();
        }
    }

    /// Propagates up to the first conflict. What is learnt from it is left to propagate.
    fn settle_once(&mut self) {
        if !self.is_impossible
            && let Err(conflict) = self.propagate()
        {
            self.is_impossible = !self.learn(conflict);
        }
    }

    fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            while let Some(&lit) = self.trail.lits.get(self.head) {
                self.head += 1;
                self.theory.assigned(lit, &mut self.trail)?;
                self.clauses.propagate(!lit, &mut self.trail)?;
            }
            self.theory.propagate(&mut self.trail)?;
            if self.head == self.trail.lits.len() {
                return Ok(());
            }
        }
    }

    fn backtrack(&mut self, level: u32) {
        let Some(&start) = self.trail.starts.get(level as usize) else { return };
        self.trail.starts.truncate(level as usize);
        while self.trail.lits.len() > start
            && let Some(lit) = self.trail.pop()
        {
            if self.trail.lits.len() < self.head {
                self.theory.retract(lit);
            }
            self.order.insert(lit.var());
        }
        self.head = start;
    }
}
