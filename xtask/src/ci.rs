//! Runs what CI runs.

use anyhow::Result;
use xshell::{Shell, cmd};

pub fn run(shell: &Shell) -> Result<()> {
    let script = shell.current_dir().join(".ci/run");
    Ok(cmd!(shell, "{script}").run()?)
}
