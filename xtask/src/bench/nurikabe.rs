//! Generating Nurikabe, and solving what was generated, each as a whole process.

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::{Bench, median, time};

const SEEDS: u64 = 20;
/// Each size, with the longest median time that generating it should take.
const SIZES: [(&str, Duration); 2] =
    [("10x10", Duration::from_secs(1)), ("20x20", Duration::from_secs(10))];

pub fn run(bench: &Bench) -> Result<()> {
    for (size, target) in SIZES {
        let made = (1..=SEEDS).map(|seed| generate(bench, size, seed));
        let (times, urls): (Vec<_>, Vec<_>) = made.collect::<Result<_>>()?;
        println!("generate {size}, median of {SEEDS}: {:.2?} (target {target:?})", median(times));
        let ours = urls.iter().map(|url| time(&mut bench.command(&["solve", "--json", url])));
        let ours: Vec<_> = ours.collect::<Result<_>>()?;
        println!("solve {size}, median of {SEEDS}: {:.2?}", median(ours.clone()));
        if let Some(peer) = &bench.args.nurikabe_peer {
            let mut logs = 0.0;
            for (url, ours) in urls.iter().zip(ours) {
                logs += time(Command::new(peer).arg(url))?.div_duration_f64(ours).ln();
            }
            println!(
                "the peer's time over ours, geometric mean: {:.2}",
                (logs / SEEDS as f64).exp()
            );
        }
    }
    Ok(())
}

fn generate(bench: &Bench, size: &str, seed: u64) -> Result<(Duration, String)> {
    let seed = seed.to_string();
    let mut command =
        bench.command(&["generate", "nurikabe", "--url", "--size", size, "--seed", &seed]);
    let start = Instant::now();
    let output = command.output()?;
    ensure!(output.status.success(), "{command:?} ended with {}", output.status);
    Ok((start.elapsed(), String::from_utf8(output.stdout)?.trim().to_owned()))
}
