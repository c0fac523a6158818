//! `cargo xtask licences`: every dependency may be used under a permissive licence.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

const PERMISSIVE: [&str; 11] = [
    "0BSD",
    "Apache-2.0",
    "Apache-2.0 WITH LLVM-exception",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "ISC",
    "MIT",
    "NCSA",
    "OFL-1.1",
    "Unicode-3.0",
    "Zlib",
];

/// Reads an SPDX expression as choices that must all be met. For `A OR B AND C` that is stricter
/// than the standard, which errs on the safe side.
fn is_permissive(expression: &str) -> bool {
    let expression = expression.replace('/', " OR ");
    let is_met = |choice: &str| {
        choice.split(" OR ").any(|name| PERMISSIVE.contains(&name.trim_matches([' ', '(', ')'])))
    };
    expression.split(" AND ").all(is_met)
}

pub fn run(shell: &Shell) -> Result<()> {
    let format = "{p}|{l}";
    let tree = cmd!(
        shell,
        "cargo tree --locked --workspace --all-features --prefix none --format {format}"
    )
    .read()?;
    let packages: std::collections::BTreeSet<_> =
        tree.lines().filter_map(|line| line.trim_end_matches(" (*)").split_once('|')).collect();
    let refused: Vec<_> = packages.iter().filter(|(_, licence)| !is_permissive(licence)).collect();
    ensure!(refused.is_empty(), "these licences are not known to be permissive: {refused:?}");
    println!("{} packages have a permissive licence", packages.len());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::is_permissive;

    #[test]
    fn one_choice_must_be_permissive_in_each_part() {
        assert!(
            ["MIT/Apache-2.0", "Unlicense OR MIT", "(MIT OR GPL-3.0) AND Unicode-3.0"]
                .into_iter()
                .all(is_permissive)
        );
        assert!(!["GPL-3.0", "MIT AND GPL-3.0", ""].into_iter().any(is_permissive));
    }
}
