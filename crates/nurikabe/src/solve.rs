use fairyland_grid::{Stop, Terrain};
use serde::Serialize;

use crate::Puzzle;
use crate::logic::{self, with_words};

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
    let mut solutions = Vec::new();
    let finished =
        with_words!(puzzle.size(), N => logic::search::<N>(puzzle, stop, &mut solutions));
    let verdict = match solutions.len() {
        2.. => Verdict::Multiple,
        _ if !finished => Verdict::Incomplete,
        1 => Verdict::Unique,
        0 => Verdict::None,
    };
    Outcome { verdict, solutions }
}
