//! The tea party, solved by a whole process.

use anyhow::Result;
use wait4::Wait4;

use super::{Bench, median, time};

const RUNS: usize = 101;

pub fn run(bench: &Bench) -> Result<()> {
    for threads in [&[][..], &["--threads", "1"]] {
        let mut solve = bench.command(&[&["solve", "fixtures/tea-party.toml"], threads].concat());
        let times = (0..RUNS).map(|_| time(&mut solve)).collect::<Result<_>>()?;
        let megabytes = solve.spawn()?.wait4()?.rusage.maxrss as f64 / 1e6;
        let label = if threads.is_empty() { "all cores" } else { "one thread" };
        println!(
            "{label}: {:.2?} (median of {RUNS}), peak memory {megabytes:.1} MB",
            median(times)
        );
    }
    Ok(())
}
