//! The checkout, and the programs built in it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, TempDir, cmd};

/// A shell at the top of the checkout.
pub fn shell() -> Result<Shell> {
    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    Ok(shell)
}

/// Builds the `fairyland` binary with a Cargo profile, and gives its path.
pub fn build(shell: &Shell, profile: &str) -> Result<PathBuf> {
    // With the whole workspace and a test selected, dependencies get the features that they have in
    // `cargo test --workspace`, so the two share one build. Any other profile builds what users get.
    let (selection, folder) = match profile {
        "dev" => (&["--workspace", "--bin", "fairyland", "--test", "manual"][..], "debug"),
        _ => (&["--package", "fairyland"][..], profile),
    };
    cmd!(shell, "cargo build --quiet {selection...} --profile {profile}").quiet().run()?;
    Ok(target(shell).join(folder).join(format!("fairyland{}", std::env::consts::EXE_SUFFIX)))
}

/// Where Cargo puts what it builds.
pub fn target(shell: &Shell) -> PathBuf {
    shell.current_dir().join(shell.var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// A shell in a copy of the checkout's files, which lasts as long as the folder is kept.
pub fn copy(shell: &Shell) -> Result<(Shell, TempDir)> {
    let (copy, folder) = (Shell::new()?, shell.create_temp_dir()?);
    copy.change_dir(folder.path());
    copy.set_var("CARGO_TARGET_DIR", target(shell).join("copy"));
    for file in cmd!(shell, "git ls-files --cached --others --exclude-standard").read()?.lines() {
        if shell.path_exists(file) {
            copy.write_file(file, shell.read_binary_file(file)?)?;
        }
    }
    Ok((copy, folder))
}
