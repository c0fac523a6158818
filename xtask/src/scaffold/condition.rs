//! `cargo xtask new-condition`.

use anyhow::{Result, ensure};
use xshell::Shell;

const REGISTRY: &str = "crates/rules/src/conditions/mod.rs";

/// Add a condition, with its registration and its snapshot fixture
#[derive(clap::Args)]
pub struct Args {
    /// Its name, such as `monochrom-chess` for the keyword `MonochromChess`
    #[arg(value_parser = super::name)]
    name: String,
}

impl Args {
    pub fn named(name: &str) -> Self {
        Self { name: name.into() }
    }
}

pub fn run(shell: &Shell, Args { name }: &Args) -> Result<()> {
    let module = name.replace('-', "_");
    let keyword: String =
        name.split('-').map(|word| word[..1].to_uppercase() + &word[1..]).collect();
    let (source, fixture) =
        (format!("crates/rules/src/conditions/{module}.rs"), super::snapshot::fixture(name));
    let (registry, declaration) = (shell.read_file(REGISTRY)?, format!("mod {module};\n"));
    ensure!(
        !registry.contains(&declaration) && !shell.path_exists(&fixture),
        "there is already a `{name}`"
    );
    // rustfmt sorts the declaration into place.
    let registry = super::insert_before_last(&registry, "mod ", &declaration)?;
    let registry =
        super::insert_before_last(&registry, "];", &format!("    {module}::KEYWORDS,\n"))?;
    shell.write_file(
        &source,
        include_str!("../../templates/condition.rs.txt").replace("@Name@", &keyword),
    )?;
    shell.write_file(
        &fixture,
        include_str!("../../templates/condition.toml.txt").replace("@Name@", &keyword),
    )?;
    shell.write_file(REGISTRY, registry)?;
    super::format(shell, REGISTRY)?;
    println!("Write its rule in {source}, and a position where it matters in {fixture}.");
    println!("Then run `cargo xtask snapshot {name}`.");
    Ok(())
}
