//! `cargo xtask snapshot`.

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

/// Run the snapshot test of one piece or condition
#[derive(clap::Args)]
pub struct Args {
    /// A piece, or a fixture in crates/rules/tests/conditions
    name: String,
    /// Store what it shows now as the right answer
    #[arg(long)]
    accept: bool,
}

impl Args {
    pub fn accepting(name: &str) -> Self {
        Self { name: name.into(), accept: true }
    }
}

pub fn fixture(name: &str) -> String {
    format!("crates/rules/tests/conditions/{name}.toml")
}

pub fn run(shell: &Shell, Args { name, accept }: &Args) -> Result<()> {
    let (package, test, stored) = if shell.path_exists(fixture(name)) {
        ("fairyland-rules", "snapshots", format!("crates/rules/tests/conditions/{name}.snap"))
    } else {
        ("fairyland-pieces", "pictures", format!("crates/pieces/tests/snapshots/{name}.snap"))
    };
    cmd!(shell, "cargo test --quiet --package {package} --test {test}")
        .env("SNAPSHOT", name)
        .env("INSTA_UPDATE", if *accept { "always" } else { "no" })
        .quiet()
        .run()
        .context("if what it shows is right by the rule, run this again with --accept")?;
    let snapshot = shell.read_file(stored)?;
    println!("{}", snapshot.splitn(3, "---\n").last().unwrap_or_default());
    Ok(())
}
