//! The conditions, attributes and pieces, as `fairyland list` gives them.

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::{Shell, cmd};

use super::answer::Answer;
use super::case::{Case, Colour, Unit};
use super::solver::{Solver, Solvers};

#[derive(Clone)]
pub enum Rule {
    Condition { keyword: String, examples: Vec<String>, is_kingless: bool },
    Attribute { name: String, needs_hopper: bool },
    Piece(String),
    Neutral,
}

impl Rule {
    pub fn name(&self) -> &str {
        match self {
            Self::Condition { keyword: name, .. }
            | Self::Attribute { name, .. }
            | Self::Piece(name) => name,
            Self::Neutral => "Neutral",
        }
    }
}

pub struct Registry {
    /// Every condition and attribute, and neutral units.
    pub rules: Vec<Rule>,
    piece_codes: Vec<String>,
}

impl Registry {
    pub fn read(shell: &Shell, solvers: &Solvers) -> Result<Self> {
        let fairyland = &solvers.fairyland;
        let lists: Value = serde_json::from_str(&cmd!(shell, "{fairyland} list --json").read()?)?;
        let list = |key: &str| lists[key].as_array().with_context(|| format!("no list of {key}"));
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let word = |item: &Value| text(&item["codes"]["english"]);
        let mut conditions = Vec::new();
        for item in list("conditions")? {
            let examples = item["examples"].as_array().filter(|it| !it.is_empty());
            conditions.extend(examples.map(|it| (word(item), it.iter().map(text).collect())));
        }
        let mut rules = probed(conditions, solvers)?;
        for name in list("attributes")?.iter().map(word) {
            rules.push(Rule::Attribute { needs_hopper: needs_hopper(&name, solvers)?, name });
        }
        rules.push(Rule::Neutral);
        Ok(Self { rules, piece_codes: list("pieces")?.iter().map(word).collect() })
    }

    /// The rule of this name, or else a condition as typed.
    pub fn rule(&self, text: &str, solvers: &Solvers) -> Result<Rule> {
        let is_named = |rule: &&Rule| rule.name().eq_ignore_ascii_case(text);
        let pieces: Vec<Rule> = self.piece_codes.iter().cloned().map(Rule::Piece).collect();
        match self.rules.iter().chain(&pieces).find(is_named) {
            Some(rule) => Ok(rule.clone()),
            None => Ok(probed(vec![(text.into(), vec![text.into()])], solvers)?.remove(0)),
        }
    }
}

/// Makes rules of keywords and their examples. One that refuses two kings is played without.
fn probed(conditions: Vec<(String, Vec<String>)>, solvers: &Solvers) -> Result<Vec<Rule>> {
    let probe = |code, examples: &[String]| Case {
        units: [((1, 2), Unit::new(Colour::White, code)), ((6, 6), Unit::new(Colour::Black, code))]
            .into(),
        stipulation: "#1".into(),
        conditions: examples.iter().take(1).cloned().collect(),
    };
    let probes =
        conditions.iter().flat_map(|(_, examples)| ["K", "S"].map(|it| probe(it, examples)));
    let answers = solvers.solve(Solver::Fairyland, &probes.collect::<Vec<_>>())?;
    let rule = |((keyword, examples), answers): (_, &[Answer])| {
        let is_kingless = matches!(answers, [Answer::Refused(_), Answer::Lines(_)]);
        Rule::Condition { keyword, examples, is_kingless }
    };
    Ok(conditions.into_iter().zip(answers.chunks(2)).map(rule).collect())
}

/// Whether Popeye gives an attribute to a grasshopper, and not to a knight.
fn needs_hopper(attribute: &str, solvers: &Solvers) -> Result<bool> {
    let probe = |code| {
        let unit = Unit { attributes: vec![attribute.into()], ..Unit::new(Colour::White, code) };
        Case { units: [((1, 2), unit)].into(), stipulation: "~1".into(), conditions: Vec::new() }
    };
    let answers = solvers.solve(Solver::Popeye, &["S", "G"].map(probe))?;
    Ok(matches!(answers[..], [Answer::Refused(_), Answer::Lines(_)]))
}
