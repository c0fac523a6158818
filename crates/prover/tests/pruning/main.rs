//! Pruned help and series play against the plain search.

#[path = "../common/mod.rs"]
mod common;
mod draw;
mod extras;
mod playout;
mod widening;

use std::num::NonZeroUsize;

use fairyland_prover::{Limits, Node, Problem, Solution, Solver};
use fairyland_rules::Setup;
use fairyland_rules::internal::Compiler;
use pretty_assertions::assert_eq;
use rand_chacha::ChaCha8Rng;

use extras::Extras;

/// A few problems have more solutions than can be listed. No other may be left incomplete.
fn overflows(solution: &Solution) -> bool {
    assert!(solution.complete || solution.lines().nth(1000).is_some(), "the solution is cut short");
    !solution.complete
}

/// The solution, on which both searches must agree.
fn compare(solver: &Solver, mut problem: Problem, in_parts: bool, name: &str) -> Solution {
    let pruned = common::solve(solver, &problem, &Limits::default()).unwrap();
    if in_parts && !overflows(&pruned) {
        let shares = [2, 3, 11][problem.setup.units.len() % 3];
        common::parts::assert_add_up(solver, &problem, shares, &pruned);
    }
    problem.options.plain = true;
    assert_eq!(
        pruned,
        common::solve(solver, &problem, &Limits::default()).unwrap(),
        "{name}: {problem:?}"
    );
    pruned
}

/// Compares about `count` problems, or as many as the environment asks for.
fn compare_sample(count: u64, extras: &dyn Fn(&mut ChaCha8Rng) -> Extras) {
    let (first_seed, count) = common::sample(count);
    let positions = common::setting("FAIRYLAND_POSITIONS", 20_000) as f64;
    // A long run spends its time better on more problems than on the parts of each.
    let parts_every = common::setting("FAIRYLAND_PARTS_EVERY", 1);
    let solver = Solver::with_threads(NonZeroUsize::MIN);
    let (compiler, mut compared, mut known) = (Compiler::default(), 0, 0);
    for seed in first_seed.. {
        for (problem, line) in draw::family(&compiler, seed, positions, extras) {
            // A variant may leave a king to be taken.
            if fairyland_prover::internal::prepare(&solver, &problem).is_err() {
                continue;
            }
            let (in_parts, name) = (seed % parts_every == 0, format!("seed {seed}"));
            let solution = compare(&solver, problem.clone(), in_parts, &name);
            let is_listed =
                solution.lines().any(|it| it.iter().map(|node| node.played()).eq(&line));
            assert!(
                line.is_empty() || is_listed || overflows(&solution),
                "{name}: {problem:?} loses {line:?}"
            );
            (compared, known) = (compared + 1, known + u64::from(!line.is_empty()));
        }
        if compared >= count {
            let seeds = seed + 1 - first_seed;
            return println!(
                "{compared} problems from {seeds} seeds agree, {known} of them with a known solution"
            );
        }
    }
}

#[test]
fn random_problems_lose_no_line() {
    compare_sample(200, &|_| Extras::default());
}

#[test]
fn random_problems_under_conditions_lose_no_line() {
    compare_sample(400, &Extras::random);
}

/// Random problems seldom have these moves.
#[test]
fn rare_moves_are_found() {
    fn has(nodes: &[Node], wanted: &str) -> bool {
        nodes.iter().any(|node| node.played().to_string() == wanted || has(node.next(), wanted))
    }
    let cases = [
        ("castling mates", "4R1R1/8/5k2/r7/8/n7/8/4K2R", "ser-h#3", "e1g1"),
        ("castling makes a block", "r3k3/2pp3n/8/7b/8/8/8/Q6K", "ser-h#3", "e8c8"),
        ("a battery fires", "7k/5K1p/8/8/3N4/7b/1B6/7b", "ser-h#3", "d4c6"),
        ("en passant checks twice", "3R4/p2p3p/4k3/4P3/8/8/8/K2BRR2", "h#2", "e5d6"),
    ];
    for (name, fen, stipulation, wanted) in cases {
        let problem = Problem::new(Setup::from_fen(fen).unwrap().0, stipulation.parse().unwrap());
        assert!(
            has(&compare(&Solver::new(), problem, true, name).sections[0].moves, wanted),
            "{name}"
        );
    }
}
