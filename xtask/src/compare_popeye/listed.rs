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
        let is_like = |word: &str, pattern: &str| match pattern.strip_prefix('~') {
            Some(part) => word.contains(part),
            None => word == pattern,
        };
        let count = |patterns: &str| {
            words.iter().filter(|word| patterns.split('|').any(|it| is_like(word, it))).count()
        };
        let has = |line: &str, parts: &str| parts.split('|').any(|part| line.contains(part));
        let is_met = |term: &str| match term.split_at(1) {
            ("@", parts) => lines.iter().all(|line| has(line, parts)),
            ("?", parts) => lines.iter().any(|line| has(line, parts)),
            ("&", patterns) => count(patterns) > 1,
            ("=", "signs") => unsigned(&lines, "ours:") == unsigned(&lines, "popeye:"),
            ("=", "nameless") => lines.iter().any(|line| has_nameless_unit(line)),
            _ => count(term) > 0,
        };
        let fault = self.0.iter().find(|(_, terms)| terms.split_whitespace().all(is_met));
        fault.map(|(name, _)| name.as_str())
    }
}

/// One solver's lines without their signs for check.
fn unsigned(lines: &[String], solver: &str) -> BTreeSet<String> {
    lines.iter().filter_map(|line| Some(line.strip_prefix(solver)?.replace(" +", ""))).collect()
}

/// Whether a line of Popeye's has the dot that it prints for the unit on an empty square.
fn has_nameless_unit(line: &str) -> bool {
    let is_dot_and_square = |text: &[u8]| match *text {
        [before, lead, b'.', b'a'..=b'h', b'1'..=b'8'] => {
            matches!((before, lead), (b'0'..=b'9', b'.') | (_, b' ' | b'[' | b'>'))
        }
        _ => false,
    };
    line.starts_with("popeye") && line.as_bytes().windows(5).any(is_dot_and_square)
}
