//! One file of many small problems beside Popeye, where reading, set-up and writing are the cost.

use std::collections::BTreeSet;

use anyhow::Result;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::{Bench, popeye};

const PROBLEMS: usize = 5_000;
const BATCH: usize = 20_000;

pub fn run(bench: &Bench) -> Result<()> {
    let Some(popeye) = &bench.args.popeye else {
        println!("skipped: give --popeye PATH");
        return Ok(());
    };
    let (rng, mut solvable) = (&mut ChaCha8Rng::seed_from_u64(1), BTreeSet::new());
    while solvable.len() < PROBLEMS {
        let batch: Vec<String> =
            (0..BATCH).map(|number| format!("Title {number}\n{}", random_problem(rng))).collect();
        let fairyland = &bench.fairyland;
        // Positions with Black in check are refused, and print nothing.
        let solve =
            xshell::cmd!(bench.shell, "{fairyland} solve --json -").ignore_status().ignore_stderr();
        let reports = solve.stdin(file_of(&batch)).read()?;
        for report in reports.lines().filter(|report| report.contains(r#""mark":"key""#)) {
            let report: serde_json::Value = serde_json::from_str(report)?;
            let number: usize = report["titles"][0].as_str().unwrap_or_default().parse()?;
            solvable.extend(batch[number].split_once('\n').map(|(_, problem)| problem.to_owned()));
        }
    }
    let problems: Vec<String> = solvable.into_iter().choose_multiple(rng, PROBLEMS);
    popeye::race(
        bench,
        popeye,
        &format!("{PROBLEMS} two-movers with variations"),
        &file_of(&problems),
    )
    .map(drop)
}

fn file_of(problems: &[String]) -> String {
    format!("BeginProblem\n{}EndProblem\n", problems.join("NextProblem\n"))
}

/// Kings and a random choice of twelve other men, off the first and last ranks.
fn random_problem(rng: &mut ChaCha8Rng) -> String {
    let mut squares: Vec<String> =
        ('a'..='h').flat_map(|file| (2..8).map(move |rank| format!("{file}{rank}"))).collect();
    squares.shuffle(rng);
    let mut side = |men: &str, count: usize| {
        let chosen = std::iter::once('K').chain(men.chars().choose_multiple(rng, count));
        chosen
            .zip(squares.drain(..=count))
            .map(|(man, square)| format!(" {man}{square}"))
            .collect::<String>()
    };
    format!(
        "Stipulation #2\nOption Variations\nPieces White{} Black{}\n",
        side("QRRBBSSPP", 7),
        side("RBSSPPPP", 5)
    )
}
