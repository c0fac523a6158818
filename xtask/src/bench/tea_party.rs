//! The tea party, solved by a whole process.

use anyhow::Result;

use super::{Bench, median, time};

const RUNS: usize = 101;

pub fn run(bench: &Bench) -> Result<()> {
    let mut solve = bench.command(&["solve", "fixtures/tea-party.toml"]);
    let times = (0..RUNS).map(|_| time(&mut solve)).collect::<Result<_>>()?;
    println!("wall time, median of {RUNS}: {:.2?}", median(times));
    Ok(())
}
