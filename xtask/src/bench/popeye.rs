//! Chess problems beside Popeye: whole processes, one thread each.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};

use super::{Bench, median, time};

/// A run shorter than this is repeated, and the median counts.
const SHORT: Duration = Duration::from_millis(250);
const RUNS: usize = 5;

pub fn run(bench: &Bench) -> Result<()> {
    let Some(popeye) = &bench.args.popeye else {
        println!("skipped: give --popeye PATH");
        return Ok(());
    };
    let mut own = Vec::new();
    for path in bench.shell.read_dir("fixtures/bench/race")? {
        own.push((
            path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            bench.shell.read_file(&path)?,
        ));
    }
    race_all(bench, popeye, own)?;
    for file in &bench.args.cases {
        let text = std::fs::read_to_string(file).with_context(|| file.display().to_string())?;
        let case = |(at, line): (usize, &str)| {
            let case: Option<serde_json::Value> = serde_json::from_str(line).ok();
            let field = |key: &str| Some(case.as_ref()?[key].as_str()?.to_owned());
            field("id")
                .zip(field("input"))
                .with_context(|| format!("{}:{}: not a case", file.display(), at + 1))
        };
        race_all(bench, popeye, text.lines().enumerate().map(case).collect::<Result<_>>()?)?;
    }
    Ok(())
}

fn race_all(bench: &Bench, popeye: &Path, problems: Vec<(String, String)>) -> Result<()> {
    let mut log_sum = 0.0;
    for (name, input) in &problems {
        log_sum += race(bench, popeye, name, input)?.ln();
    }
    println!(
        "geometric mean of {} ratios: {:.1}",
        problems.len(),
        (log_sum / problems.len() as f64).exp()
    );
    Ok(())
}

/// Prints and returns Popeye's time over ours.
pub fn race(bench: &Bench, popeye: &Path, name: &str, input: &str) -> Result<f64> {
    let folder = bench.shell.create_temp_dir()?;
    let file = folder.path().join("problem.inp");
    bench.shell.write_file(&file, input)?;
    let theirs = measure(Command::new(popeye).args(["-regression", "-maxmem", "1G"]).arg(&file))?;
    let ours = measure(bench.command(&["solve", "--threads", "1"]).arg(&file))?;
    let ratio = theirs.div_duration_f64(ours);
    println!("Popeye {theirs:>9.2?}  fairyland {ours:>9.2?}  ratio {ratio:7.1}  {name}");
    Ok(ratio)
}

fn measure(command: &mut Command) -> Result<Duration> {
    let mut times = vec![time(command)?];
    while times[0] < SHORT && times.len() < RUNS {
        times.push(time(command)?);
    }
    Ok(median(times))
}
