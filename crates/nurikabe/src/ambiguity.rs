//! Where a puzzle with several solutions is loose.

use fairyland_grid::{Ground, Square, Stop};
use serde::Serialize;

use crate::model::Model;
use crate::puzzle::reading_order;
use crate::sat::{Answer, Budget};
use crate::{Effort, Puzzle, Shading};

/// The steps that each cell is allowed at first. They double until it is settled.
const FIRST_STEPS: u64 = 500;

/// What the solutions of a puzzle agree on. Each cell is in one of the three fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Ambiguity {
    /// The cells that are the same in all solutions.
    pub shared: Shading,
    /// The cells that are land in one solution and water in another.
    pub loose: Vec<Square>,
    /// The cells that the search did not get to the bottom of.
    pub unsettled: Vec<Square>,
}

/// Tells the cells that all solutions share from the loose ones.
///
/// Returns `None` if there is no solution, or `stop` is due before one is found.
pub fn ambiguity(puzzle: &Puzzle, effort: Effort, stop: &Stop) -> Option<Ambiguity> {
    survey(Model::new(puzzle), effort, stop)
}

pub(crate) fn survey(mut model: Model, effort: Effort, stop: &Stop) -> Option<Ambiguity> {
    let (size, mut budget) = (model.size, Budget::unlimited(stop));
    model.probe(&mut budget);
    let first = (model.search(&mut budget) == Answer::Found).then(|| model.terrain())?;
    budget.steps = effort.steps(size);
    let mut is_loose = vec![false; size.area()];
    let mut is_shared = vec![false; size.area()];
    let mut unsettled: Vec<Square> = reading_order(size).collect();
    let mut steps = FIRST_STEPS;
    while !unsettled.is_empty() && budget.steps > 0 && !stop.is_due() {
        for &square in &unsettled {
            if is_loose[size.index(square)] {
                continue;
            }
            let other = first.ground(square).map_or(Ground::Land, |ground| !ground);
            match budget.lend(steps, |budget| model.search_with(square, other, budget)) {
                Answer::Found => {
                    let found = model.terrain();
                    for square in size.squares() {
                        is_loose[size.index(square)] |=
                            found.ground(square) != first.ground(square);
                    }
                }
                Answer::Impossible => is_shared[size.index(square)] = true,
                Answer::Unknown => {}
            }
        }
        unsettled.retain(|&square| !is_loose[size.index(square)] && !is_shared[size.index(square)]);
        steps = steps.saturating_mul(2);
    }
    Some(Ambiguity {
        shared: Shading::from_fn(size, |at| first.ground(at).filter(|_| is_shared[size.index(at)])),
        loose: reading_order(size).filter(|&square| is_loose[size.index(square)]).collect(),
        unsettled,
    })
}
