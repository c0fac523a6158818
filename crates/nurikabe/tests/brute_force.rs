//! Every answer about small seeded grids, held equal to brute force.

mod common;

use std::collections::{BTreeSet, HashSet};

use common::{brute_force, cases, small_puzzle};
use fairyland_grid::{Ground, Square, Stop, Terrain};
use fairyland_nurikabe::{
    Blame, Clue, Effort, Hint, Puzzle, Shading, Step, Verdict, ambiguity, blame, check, explain,
    hint, solutions, solve,
};
use pretty_assertions::assert_eq;
use rand::Rng;
use rand::seq::IndexedRandom;

fn verdict(solutions: &[Terrain]) -> Verdict {
    [Verdict::None, Verdict::Unique, Verdict::Multiple][solutions.len().min(2)]
}

fn shared(solutions: &[Terrain]) -> Option<Shading> {
    let first = solutions.first()?;
    let is_shared = |at| solutions.iter().all(|other| other.ground(at) == first.ground(at));
    Some(Shading::from_fn(first.size(), |at| first.ground(at).filter(|_| is_shared(at))))
}

fn holds(step: &Step, solutions: &[Terrain]) -> bool {
    let is_true = |&at: &Square| solutions.iter().all(|s| s.ground(at) == Some(step.ground));
    !step.cells.is_empty() && step.cells.iter().all(is_true)
}

fn agrees(shading: &Shading, terrain: &Terrain) -> bool {
    let mut squares = shading.size().squares();
    squares.all(|at| shading.ground(at).is_none() || shading.ground(at) == terrain.ground(at))
}

#[test]
fn verdict_count_and_shared_cells_are_those_of_brute_force() {
    let (stop, mut verdicts) = (Stop::new(), HashSet::new());
    for mut rng in cases(1000) {
        let puzzle = small_puzzle(&mut rng);
        let expected = brute_force(&puzzle);
        assert_eq!(solve(&puzzle, &stop).verdict, verdict(&expected), "\n{puzzle}");
        let found: Vec<_> = solutions(&puzzle, &stop).collect();
        assert_eq!(found.len(), expected.len(), "\n{puzzle}");
        assert!(HashSet::<&Terrain>::from_iter(&found) == expected.iter().collect(), "\n{puzzle}");
        let ambiguity = ambiguity(&puzzle, Effort::Full, &stop);
        assert_eq!(ambiguity.clone().map(|found| found.shared), shared(&expected), "\n{puzzle}");
        if let Some(found) = ambiguity {
            let open = puzzle.size().squares().filter(|&at| found.shared.ground(at).is_none());
            assert_eq!(BTreeSet::from_iter(found.loose), open.collect());
        }
        verdicts.insert(verdict(&expected));
    }
    assert_eq!(verdicts.len(), 3);
}

#[test]
fn every_explained_step_is_true_in_all_solutions() {
    for mut rng in cases(1000) {
        let puzzle = small_puzzle(&mut rng);
        let (expected, explanation) = (brute_force(&puzzle), explain(&puzzle, &Stop::new()));
        assert_eq!(explanation.verdict, verdict(&expected), "\n{puzzle}");
        let mut filled: BTreeSet<_> = puzzle.clues().map(|(square, _)| square).collect();
        for step in &explanation.steps {
            assert!(holds(step, &expected), "\n{puzzle}\n{step:?}");
            assert!(step.cells.iter().all(|&square| filled.insert(square)), "\n{puzzle}\n{step:?}");
        }
        if let Some(shared) = shared(&expected) {
            let settled = puzzle.size().squares().filter(|&at| shared.ground(at).is_some());
            assert_eq!(filled, settled.collect(), "\n{puzzle}");
        }
    }
}

#[test]
fn a_hint_is_a_true_step_or_names_the_wrong_cells() {
    for mut rng in cases(600) {
        let puzzle = small_puzzle(&mut rng);
        let all = brute_force(&puzzle);
        let model = all.choose(&mut rng);
        let work = Shading::from_fn(puzzle.size(), |square| match rng.random_range(0..30) {
            0 => Some(Ground::Water),
            1..12 => model?.ground(square),
            _ => None,
        });
        let fitting: Vec<_> = all.iter().filter(|s| agrees(&work, s)).cloned().collect();
        let is_open = |at: Square| work.ground(at).is_none() && puzzle.clue(at).is_none();
        let is_right = match hint(&puzzle, &work, &Stop::new()).unwrap() {
            Hint::Step(step) => {
                !fitting.is_empty() && holds(&step, &fitting) && step.cells.into_iter().all(is_open)
            }
            Hint::Mistake { cells, .. } => {
                let is_wrong = |&at: &Square| {
                    work.ground(at).is_some() && all.iter().all(|s| s.ground(at) != work.ground(at))
                };
                let wrong: BTreeSet<_> = puzzle.size().squares().filter(is_wrong).collect();
                fitting.is_empty() && wrong == cells.into_iter().collect()
            }
            Hint::Solved => fitting.len() == 1 && !puzzle.size().squares().any(is_open),
            Hint::Ambiguous => {
                let shared = shared(&fitting).unwrap();
                puzzle.size().squares().all(|at| !is_open(at) || shared.ground(at).is_none())
            }
            other => other == Hint::Unsolvable && all.is_empty(),
        };
        assert!(is_right, "\n{puzzle}\n{work}");
    }
}

#[test]
fn blamed_numbers_conflict_and_none_is_spare() {
    for mut rng in cases(600) {
        let puzzle = small_puzzle(&mut rng);
        let is_solvable_with = |kept: &dyn Fn(Square) -> bool| {
            let relax = |(at, clue)| (at, if kept(at) { clue } else { Clue::Unknown });
            !brute_force(&Puzzle::new(puzzle.size(), puzzle.clues().map(relax)).unwrap()).is_empty()
        };
        match blame(&puzzle, Effort::Full, &Stop::new()) {
            None => assert!(is_solvable_with(&|_| true), "\n{puzzle}"),
            Some(Blame::Numbers(clues)) => {
                assert!(!is_solvable_with(&|at| clues.contains(&at)), "\n{puzzle}");
                for &spare in &clues {
                    assert!(
                        is_solvable_with(&|at| at != spare && clues.contains(&at)),
                        "\n{puzzle}"
                    );
                }
            }
            Some(_) => assert!(!is_solvable_with(&|_| false), "\n{puzzle}"),
        }
    }
}

/// Brute force prunes by the checker's word on partly filled grids, so that is tested too.
#[test]
fn the_checker_accepts_every_part_of_a_solution() {
    for mut rng in cases(600) {
        let puzzle = small_puzzle(&mut rng);
        for solution in solutions(&puzzle, &Stop::new()).take(3) {
            let part =
                Shading::from_fn(puzzle.size(), |at| solution.ground(at).filter(|_| rng.random()));
            assert_eq!(check(&puzzle, &part), Ok(Vec::new()), "\n{puzzle}\n{part}");
        }
    }
}
