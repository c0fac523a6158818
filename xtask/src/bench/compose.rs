//! Composing Wonderland puzzles on all cores.

use anyhow::Result;

use super::{Bench, median, time};

pub fn run(bench: &Bench) -> Result<()> {
    for (size, seeds) in [("8x8", 20), ("6x6", 5), ("10x10", 5)] {
        let compose = |seed: u32| {
            let seed = seed.to_string();
            time(&mut bench.command(&["generate", "wonderland", "--size", size, "--seed", &seed]))
        };
        let times: Vec<_> = (1..=seeds).map(compose).collect::<Result<_>>()?;
        let slowest = times.iter().copied().max().unwrap_or_default();
        println!("{size}, seeds 1 to {seeds}: median {:.2?}, slowest {slowest:.2?}", median(times));
    }
    Ok(())
}
