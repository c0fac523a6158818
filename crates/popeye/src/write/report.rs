//! A problem and its solutions as a tree of data. `docs/chess-json.md` describes it.

use std::collections::BTreeMap;

use fairyland_grid::{Size, Square, Terrain};
use fairyland_pieces::{Language, Side};
use fairyland_prover::{Mark, Node, Phase, Section, Solution, Stipulation};
use fairyland_rules::{Condition, Move, Unit};
use serde::Serialize;

use super::notation::move_text;
use super::transcript::is_complete;
use crate::problem::Credits;
use crate::{Problem, Twin};

#[derive(Serialize)]
pub(crate) struct Report<'a> {
    language: Language,
    #[serde(flatten)]
    credits: &'a Credits,
    complete: bool,
    twins: Vec<TwinReport<'a>>,
}

#[derive(Serialize)]
struct TwinReport<'a> {
    label: Option<&'a str>,
    changes: Vec<&'a str>,
    stipulation: Stipulation,
    conditions: &'a [Condition],
    size: Size,
    terrain: Option<&'a Terrain>,
    units: &'a BTreeMap<Square, Unit>,
    complete: bool,
    /// Keys in direct, self and reflex play, and whole lines in any other.
    solution_count: usize,
    warnings: &'a [String],
    sections: Vec<SectionReport<'a>>,
}

#[derive(Serialize)]
struct SectionReport<'a> {
    phase: Phase,
    side: Side,
    exchanged: bool,
    illegal: bool,
    check: bool,
    zugzwang: bool,
    threats: Vec<NodeReport<'a>>,
    moves: Vec<NodeReport<'a>>,
}

#[derive(Serialize)]
struct NodeReport<'a> {
    text: String,
    #[serde(rename = "move")]
    played: &'a Move,
    check: bool,
    goal: bool,
    mark: Option<Mark>,
    zugzwang: bool,
    threats: Vec<Self>,
    next: Vec<Self>,
}

impl<'a> Report<'a> {
    pub fn new(problem: &'a Problem, solutions: &'a [Solution]) -> Self {
        let language = problem.language;
        let twins = problem.twins.iter().zip(solutions);
        Self {
            language,
            credits: &problem.credits,
            complete: is_complete(problem, solutions),
            twins: twins.map(|(twin, solution)| twin_report(twin, solution, language)).collect(),
        }
    }
}

fn twin_report<'a>(twin: &'a Twin, solution: &'a Solution, language: Language) -> TwinReport<'a> {
    let (setup, stipulation) = (&twin.problem.setup, twin.problem.stipulation);
    let count = |first: &Node| if stipulation.is_battle() { 1 } else { first.lines() };
    TwinReport {
        label: twin.label(),
        changes: twin.changes().collect(),
        stipulation,
        conditions: &setup.conditions,
        size: setup.board.size(),
        terrain: setup.board.terrain(),
        units: &setup.units,
        complete: solution.complete,
        solution_count: solution.solutions().map(count).sum(),
        warnings: &solution.warnings,
        sections: solution
            .sections
            .iter()
            .map(|section| section_report(section, language))
            .collect(),
    }
}

fn section_report(section: &Section, language: Language) -> SectionReport<'_> {
    let Section { phase, side, exchanged, illegal, check, zugzwang, .. } = *section;
    let (threats, moves) = (nodes(&section.threats, language), nodes(&section.moves, language));
    SectionReport { phase, side, exchanged, illegal, check, zugzwang, threats, moves }
}

fn nodes<'a>(all: &'a [Node], language: Language) -> Vec<NodeReport<'a>> {
    let report = |node: &'a Node| {
        let Node { ref played, check, goal, mark, zugzwang, ref threats, ref next, .. } = *node;
        let (threats, next) = (nodes(threats, language), nodes(next, language));
        let text = move_text(played, language);
        NodeReport { text, played, check, goal, mark, zugzwang, threats, next }
    };
    all.iter().map(report).collect()
}
