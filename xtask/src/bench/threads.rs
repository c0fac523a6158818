//! Long problems on two threads and on one, and in three parts and whole.

use std::time::Duration;

use anyhow::Result;

use super::{Bench, time};

pub fn run(bench: &Bench) -> Result<()> {
    for path in bench.shell.read_dir("fixtures/bench/long")? {
        let solve = |options: &[&str]| time(bench.command(&["solve"]).args(options).arg(&path));
        let (one, two) = (solve(&["--threads", "1"])?, solve(&["--threads", "2"])?);
        let parts = ["1/3", "2/3", "3/3"].map(|part| solve(&["--threads", "1", "--part", part]));
        let parts: Duration = parts.into_iter().sum::<Result<_>>()?;
        println!(
            "one thread {one:.2?}; two are {:.2} times as fast; three parts cost {:.2} times the whole  {}",
            one.div_duration_f64(two),
            parts.div_duration_f64(one),
            path.file_stem().unwrap_or_default().display(),
        );
    }
    Ok(())
}
