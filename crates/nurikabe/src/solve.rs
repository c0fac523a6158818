use fairyland_grid::{Stop, Terrain};
use serde::Serialize;

use crate::Puzzle;
use crate::model::Model;
use crate::sat::{Answer, Budget};

/// How many solutions a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Exactly one.
    Unique,
    /// More than one.
    Multiple,
    /// Not one.
    None,
    /// The search was stopped before it could tell.
    Incomplete,
}

/// What [`solve`] found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// How many solutions there are.
    pub verdict: Verdict,
    /// The one solution, two of several, or what was found before a stop.
    pub solutions: Vec<Terrain>,
}

/// Solves a puzzle, and proves whether the solution is the only one.
pub fn solve(puzzle: &Puzzle, stop: &Stop) -> Outcome {
    solutions(puzzle, stop).outcome()
}

/// Finds the solutions one by one, in the same order on every run.
///
/// ```
/// # use fairyland_grid::Stop;
/// let (puzzle, stop) = ("2 .\n. .".parse()?, Stop::new());
/// let mut solutions = fairyland_nurikabe::solutions(&puzzle, &stop);
/// assert_eq!(solutions.by_ref().count(), 2);
/// assert!(solutions.is_exhausted());
/// # Ok::<(), fairyland_source::Fault>(())
/// ```
pub fn solutions<'a>(puzzle: &Puzzle, stop: &'a Stop) -> Solutions<'a> {
    Solutions::new(Model::new(puzzle), Budget::unlimited(stop))
}

/// The iterator that [`solutions`] returns. It ends early if its stop token is due.
pub struct Solutions<'a> {
    model: Model,
    pub(crate) budget: Budget<'a>,
    found: u64,
    is_exhausted: bool,
}

impl<'a> Solutions<'a> {
    pub(crate) fn new(mut model: Model, mut budget: Budget<'a>) -> Self {
        model.probe(&mut budget);
        Self { model, budget, found: 0, is_exhausted: false }
    }

    /// Whether it has ended because there is no further solution.
    pub fn is_exhausted(&self) -> bool {
        self.is_exhausted
    }

    /// What the solutions found so far prove. It is final once two have been asked for.
    pub fn verdict(&self) -> Verdict {
        match self.found {
            2.. => Verdict::Multiple,
            _ if !self.is_exhausted => Verdict::Incomplete,
            1 => Verdict::Unique,
            0 => Verdict::None,
        }
    }

    pub(crate) fn outcome(&mut self) -> Outcome {
        let solutions = self.take(2).collect();
        Outcome { verdict: self.verdict(), solutions }
    }
}

impl Iterator for Solutions<'_> {
    type Item = Terrain;

    fn next(&mut self) -> Option<Terrain> {
        match self.model.search(&mut self.budget) {
            Answer::Found => {
                let terrain = self.model.terrain();
                self.model.exclude();
                self.found += 1;
                return Some(terrain);
            }
            Answer::Impossible => self.is_exhausted = true,
            Answer::Unknown => {}
        }
        None
    }
}
