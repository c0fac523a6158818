//! The checkout, and the programs built in it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

/// A shell at the top of the checkout.
pub fn shell() -> Result<Shell> {
    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    Ok(shell)
}

/// Builds the binary of `package` with a Cargo profile, and gives its path.
pub fn build(shell: &Shell, package: &str, profile: &str) -> Result<PathBuf> {
    cmd!(shell, "cargo build --quiet --package {package} --profile {profile}").quiet().run()?;
    let target = shell.var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into());
    let folder = if profile == "dev" { "debug" } else { profile };
    let binary = format!("{package}{}", std::env::consts::EXE_SUFFIX);
    Ok(shell.current_dir().join(target).join(folder).join(binary))
}
