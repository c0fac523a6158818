//! `cargo xtask fuzz`: coverage-guided fuzzing of the readers, on the stable toolchain.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::workspace;

const COVERAGE: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";

/// Fuzz readers with libFuzzer, which needs a C++ compiler
#[derive(clap::Args)]
pub struct Args {
    /// The targets of xtask/fuzz, which run side by side [default: all]
    targets: Vec<String>,
    /// How long each runs
    #[arg(long, default_value_t = 600)]
    seconds: u32,
}

pub fn run(shell: &Shell, args: &Args) -> Result<()> {
    let folder = workspace::target(shell).join("fuzz");
    // Naming the target keeps the instrumentation out of build scripts.
    let host = cmd!(shell, "rustc --print host-tuple").read()?;
    cmd!(shell, "cargo build --package fairyland-fuzz --features libfuzzer-sys --target {host} --target-dir {folder}")
        .env("RUSTFLAGS", COVERAGE)
        .run()?;
    let program = folder.join(host).join("debug/fairyland-fuzz");
    let seeds = cmd!(shell, "{program}").env_remove("FAIRYLAND_FUZZ").read()?;
    let is_wanted = |(name, _): &(&str, &str)| {
        args.targets.is_empty() || args.targets.iter().any(|it| it == name)
    };
    let mut running = Vec::new();
    for (name, seeds) in seeds.lines().filter_map(|line| line.split_once(' ')).filter(is_wanted) {
        let corpus = shell.create_dir(folder.join("corpus").join(name))?;
        let log = folder.join(format!("{name}.log"));
        let fuzzer = std::process::Command::new(&program)
            .args([format!("-max_total_time={}", args.seconds), format!("-seed_inputs={seeds}")])
            .args(["-timeout=60", "-rss_limit_mb=1024", &format!("-artifact_prefix={name}-")])
            .arg(corpus)
            .env("FAIRYLAND_FUZZ", name)
            .current_dir(&folder)
            .stderr(std::fs::File::create(&log)?)
            .spawn()?;
        running.push((name, log, fuzzer));
    }
    ensure!(!running.is_empty(), "there is no such target");
    let mut is_clean = true;
    for (name, log, mut fuzzer) in running {
        is_clean &= fuzzer.wait()?.success();
        println!(
            "{name}: {}",
            String::from_utf8_lossy(&shell.read_binary_file(log)?)
                .lines()
                .last()
                .unwrap_or_default()
        );
    }
    ensure!(is_clean, "there are findings; their inputs and logs are in {}", folder.display());
    Ok(())
}
