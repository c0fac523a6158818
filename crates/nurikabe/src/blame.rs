//! Which clues leave a puzzle without a solution.

use std::collections::BTreeSet;

use fairyland_grid::{Square, Stop};
use serde::Serialize;

use crate::model::{Model, Strays};
use crate::sat::{Answer, Budget};
use crate::{Clue, Puzzle};

/// The steps that narrowing may take in all, times the area: a step costs more on a larger grid.
const WORK: u64 = 20_000_000;
/// One trial may take this fraction of the steps.
const TRIAL_SHARE: u64 = 40;
/// What setting up a trial is charged, in steps.
const SET_UP: u64 = 20;

/// A few clues that are enough to rule out every solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", content = "clues", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Blame {
    /// These numbers cannot all be right, whatever the other numbers are changed to.
    Numbers(Vec<Square>),
    /// These cells cannot all hold clues, whatever the numbers are.
    ///
    /// Adding islands would not help either, unless every clue is listed.
    Places(Vec<Square>),
}

impl Blame {
    /// The squares of the clues, in reading order.
    pub fn clues(&self) -> &[Square] {
        let (Self::Numbers(clues) | Self::Places(clues)) = self;
        clues
    }
}

/// Names a small set of clues that conflict.
///
/// The set is always a proved conflict. Narrowing it gets a fixed amount of work, and if that is
/// enough, no clue can be left out of it. Returns `None` if the puzzle has a solution, or `stop`
/// is due before it is known to have none.
pub fn blame(puzzle: &Puzzle, stop: &Stop) -> Option<Blame> {
    let mut budget = Budget::unlimited(stop);
    if !is_impossible(puzzle, Strays::Forbidden, &mut budget) {
        return None;
    }
    budget.steps = WORK / puzzle.size().area().max(100) as u64;
    let numbered = puzzle.clues().filter(|(_, clue)| *clue != Clue::Unknown);
    let numbers =
        narrow(numbered.map(|(square, _)| square).collect(), &mut budget, |kept, budget| {
            let relax = |square, clue| if kept.contains(&square) { clue } else { Clue::Unknown };
            let relaxed = Puzzle::from_fn(puzzle.size(), |at| Some(relax(at, puzzle.clue(at)?)));
            is_impossible(&relaxed, Strays::Forbidden, budget)
        });
    if !numbers.is_empty() {
        return Some(Blame::Numbers(numbers));
    }
    let places =
        narrow(puzzle.clues().map(|(square, _)| square).collect(), &mut budget, |kept, budget| {
            let sparse = Puzzle::from_fn(puzzle.size(), |at| kept.get(&at).map(|_| Clue::Unknown));
            is_impossible(&sparse, Strays::Allowed, budget)
        });
    Some(Blame::Places(places))
}

fn is_impossible(puzzle: &Puzzle, strays: Strays, budget: &mut Budget<'_>) -> bool {
    let mut model = Model::with_strays(puzzle, strays);
    model.probe(budget);
    model.search(budget) == Answer::Impossible
}

/// Drops ever shorter runs of suspects, whenever the rest are proved to conflict without them.
fn narrow(
    mut suspects: Vec<Square>,
    budget: &mut Budget<'_>,
    conflicts: impl Fn(&BTreeSet<Square>, &mut Budget<'_>) -> bool,
) -> Vec<Square> {
    let trial_steps = budget.steps / TRIAL_SHARE;
    let mut run = suspects.len();
    while run > 0 {
        let mut start = 0;
        while start < suspects.len() && budget.steps > SET_UP && !budget.stop.is_due() {
            budget.steps -= SET_UP;
            let dropped = start..suspects.len().min(start + run);
            let kept = suspects[..start].iter().chain(&suspects[dropped.end..]).copied().collect();
            if budget.lend(trial_steps, |budget| conflicts(&kept, budget)) {
                suspects.drain(dropped);
            } else {
                start = dropped.end;
            }
        }
        run = if run == 1 { 0 } else { run.min(suspects.len()).div_ceil(2) };
    }
    suspects
}
