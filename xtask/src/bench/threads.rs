//! Long problems on two threads and on one, and in three parts and whole.

use std::time::Duration;

use anyhow::Result;

use super::{Bench, time};

/// A shared machine slows some runs down, so the quickest of these counts.
const ROUNDS: usize = 3;

pub fn run(bench: &Bench) -> Result<()> {
    for path in bench.shell.read_dir("fixtures/bench/long")? {
        let runs = ["--threads=1", "--threads=2", "--part=1/3", "--part=2/3", "--part=3/3"];
        let mut best = [Duration::MAX; 5];
        for at in (0..runs.len()).cycle().take(ROUNDS * runs.len()) {
            let alone = runs[at].starts_with("--part").then_some(runs[0]);
            best[at] =
                best[at].min(time(bench.command(&["solve", runs[at]]).args(alone).arg(&path))?);
        }
        let [one, two, parts @ ..] = best;
        let parts: Duration = parts.into_iter().sum();
        println!(
            "one thread {one:.2?}; two are {:.2} times as fast; three parts cost {:.2} times the whole  {}",
            one.div_duration_f64(two),
            parts.div_duration_f64(one),
            path.file_stem().unwrap_or_default().display(),
        );
    }
    Ok(())
}
