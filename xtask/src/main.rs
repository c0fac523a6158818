//! The project's chores: `cargo xtask TASK`. Each task is a module, and one line in each list here.

mod bench;
mod ci;
mod workspace;

use anyhow::Result;
use clap::Parser;

/// The project's chores.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Bench(bench::Args),
    /// Run what CI runs
    Ci,
}

fn main() -> Result<()> {
    let task = Task::parse();
    let shell = workspace::shell()?;
    match task {
        Task::Bench(args) => bench::run(&shell, &args),
        Task::Ci => ci::run(&shell),
    }
}
