//! Popeye's listed faults, by the rules that a position needs to show each, and by how it shows.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use xshell::Shell;

use super::case::Case;

const FILE: &str = "fixtures/popeye-fault-rules.txt";

/// Each fault's name and terms. The file's heading describes them.
pub struct ListedFaults(Vec<(String, String)>);

impl ListedFaults {
    pub fn read(shell: &Shell) -> Result<Self> {
        let (mut sets, mut faults) = (Vec::<(String, String)>::new(), Vec::new());
        let text = shell.read_file(FILE)?;
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let (name, terms) = line.split_once(':').with_context(|| format!("{FILE}: {line}"))?;
            let spell_out =
                |terms: String, (name, set): &(String, String)| terms.replace(name, set);
            let terms = sets.iter().fold(terms.trim().to_lowercase(), spell_out);
            if name.starts_with('$') { &mut sets } else { &mut faults }.push((name.into(), terms));
        }
        Ok(Self(faults))
    }

    /// The first fault whose terms a case meets, with the lines in which the answers differ.
    pub fn explaining(&self, case: &Case, lines: &[String]) -> Option<&str> {
        let words: Vec<String> = case.features().iter().map(|it| it.to_lowercase()).collect();
        let lines: Vec<String> = lines.iter().map(|it| it.to_lowercase()).collect();
        let has = |pattern: &str| match pattern.strip_prefix('~') {
            Some(part) => words.iter().any(|word| word.contains(part)),
            None => words.iter().any(|word| word == pattern),
        };
        let is_met = |term: &str| match term.strip_prefix('@') {
            Some(parts) => lines.iter().all(|line| parts.split('|').any(|it| line.contains(it))),
            None if term == "=signs" => unsigned(&lines, "ours:") == unsigned(&lines, "popeye:"),
            None => term.split('|').any(has),
        };
        let fault = self.0.iter().find(|(_, terms)| terms.split_whitespace().all(is_met));
        fault.map(|(name, _)| name.as_str())
    }
}

/// One solver's lines without their signs for check.
fn unsigned(lines: &[String], solver: &str) -> BTreeSet<String> {
    lines.iter().filter_map(|line| Some(line.strip_prefix(solver)?.replace(" +", ""))).collect()
}
