//! `cargo xtask compare`: a long run of the test that holds the default search equal to `--plain`.

use anyhow::Result;
use xshell::{Shell, cmd};

/// Compare the default search with --plain on random problems
#[derive(clap::Args)]
pub struct Args {
    /// How many problems
    #[arg(long, default_value_t = 20_000)]
    problems: u64,
    /// The seed of the first; each next problem takes the next seed
    #[arg(long, default_value_t = 1_000_000)]
    seed: u64,
}

pub fn run(shell: &Shell, args: &Args) -> Result<()> {
    Ok(cmd!(
        shell,
        "cargo test --quiet --profile quick --package fairyland-prover --test plain -- --nocapture equals_the_plain"
    )
    .env("FAIRYLAND_PROBLEMS", args.problems.to_string())
    .env("FAIRYLAND_SEED", args.seed.to_string())
    .run()?)
}
