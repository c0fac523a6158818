//! `cargo xtask new-piece`.

use anyhow::{Context, Result, ensure};
use xshell::Shell;

const CATALOGUE: &str = "crates/pieces/src/catalogue";

/// Add a piece to the catalogue
#[derive(clap::Args)]
pub struct Args {
    /// Its name, such as `march-hare`
    #[arg(value_parser = super::name)]
    name: String,
    /// The file of the catalogue to add it to
    #[arg(long, default_value = "others", value_parser = super::name)]
    family: String,
}

impl Args {
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), family: "others".into() }
    }
}

pub fn run(shell: &Shell, Args { name, family }: &Args) -> Result<()> {
    let files = shell.read_dir(CATALOGUE)?.into_iter().map(|path| shell.read_file(path));
    let catalogue = files.collect::<Result<String, _>>()?;
    ensure!(!catalogue.contains(&format!("\"{name}\",")), "there is already a piece `{name}`");
    let code = free_code(name, &catalogue).context("no code is free")?;
    let file = format!("{CATALOGUE}/{family}.rs");
    let entry = format!(
        r#"piece("{name}", ["{code}", "{code}", "{code}"], "wazir | knight", "Steps as a wazir, or leaps as a knight."),"#
    );
    shell.write_file(&file, super::insert_before_last(&shell.read_file(&file)?, "];", &entry)?)?;
    super::format(shell, &file)?;
    println!("Write its moves and description in {file}, then run `cargo xtask snapshot {name}`.");
    Ok(())
}

/// A pair of letters that stands nowhere in the catalogue's files, which also list Popeye's codes.
fn free_code(name: &str, catalogue: &str) -> Option<String> {
    let letters: Vec<char> =
        name.to_uppercase().chars().filter(char::is_ascii_uppercase).chain('A'..='Z').collect();
    let mut codes = letters
        .iter()
        .flat_map(|first| letters[1..].iter().map(move |second| format!("{first}{second}")));
    codes.find(|code| !catalogue.contains(code))
}
