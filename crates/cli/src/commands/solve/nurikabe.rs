//! Solving Nurikabe grids.

use std::io::{self, Write};

use anstyle::Style;
use fairyland_grid::{Stop, Terrain};
use fairyland_nurikabe::{self as nurikabe, Ambiguity, Blame, Effort, Puzzle, Verdict};
use fairyland_source::Source;
use serde::Serialize;

use super::Args;
use crate::failure::Result;
use crate::grids;
use crate::output::{Output, harmless};
use crate::session::Session;

const MOST_LISTED: usize = 1_000;
const MOST_COUNTED: usize = 100_000;

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Options for Nurikabe grids")]
pub struct Options {
    /// List the solutions, up to 1,000
    #[arg(long)]
    all: bool,
    /// Count the solutions, up to 100,000
    #[arg(long)]
    count: bool,
    /// Take as long as needed to find the loose cells, or the clues that conflict
    #[arg(long)]
    thorough: bool,
}

#[derive(Serialize)]
struct Report {
    verdict: Verdict,
    solutions: Vec<Terrain>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution_count: Option<usize>,
    #[serde(flatten)]
    ambiguity: Option<Ambiguity>,
    #[serde(skip_serializing_if = "Option::is_none")]
    conflict: Option<Blame>,
    #[serde(skip)]
    incomplete: bool,
    /// Whether there may be solutions beyond those that were looked for.
    #[serde(skip)]
    has_more: bool,
}

pub fn solve(source: &Source, args: &Args, session: &mut Session) -> Result {
    let puzzle = grids::puzzle(source)?;
    let report = Report::new(&puzzle, &args.nurikabe, &session.stop());
    grids::question_edges(source, report.verdict, session);
    if report.incomplete {
        session.mark_incomplete();
    }
    if args.json {
        return Ok(session.out.json_result(&report, !report.incomplete)?);
    }
    Ok(report.print(source.name(), &puzzle, &args.nurikabe, &mut session.out)?)
}

impl Report {
    fn new(puzzle: &Puzzle, options: &Options, stop: &Stop) -> Self {
        let listed = if options.all { MOST_LISTED } else { 2 };
        let counted = if options.count { MOST_COUNTED } else { listed };
        let is_tallied = options.all || options.count;
        let mut search = nurikabe::solutions(puzzle, stop);
        let solutions: Vec<_> = search.by_ref().take(listed).collect();
        let count = solutions.len() + search.by_ref().take(counted - solutions.len()).count();
        // One more look tells a count that is just at the limit from one past it.
        let has_more = (is_tallied && search.next().is_some()) || !search.is_exhausted();
        let verdict = search.verdict();
        let effort = if options.thorough { Effort::Full } else { Effort::Brief };
        let ambiguity =
            (verdict == Verdict::Multiple).then(|| nurikabe::ambiguity(puzzle, effort, stop));
        let conflict = (verdict == Verdict::None).then(|| nurikabe::blame(puzzle, effort, stop));
        let is_cut_short = (is_tallied && has_more) || (options.all && count > listed);
        Self {
            incomplete: is_cut_short || (verdict != Verdict::Unique && stop.is_due()),
            solution_count: is_tallied.then_some(count),
            ambiguity: ambiguity.flatten(),
            conflict: conflict.flatten(),
            verdict,
            solutions,
            has_more,
        }
    }

    fn headline(&self) -> String {
        let found = match (self.verdict, self.solution_count) {
            (Verdict::Unique, _) => "one solution".to_owned(),
            (Verdict::None, _) => "no solution".to_owned(),
            (Verdict::Multiple, None) => "several solutions".to_owned(),
            (Verdict::Multiple, Some(count)) if self.has_more => {
                format!("at least {count} solutions")
            }
            (Verdict::Multiple, Some(count)) => format!("{count} solutions"),
            (Verdict::Incomplete, _) if self.solutions.is_empty() => "no solution found yet".into(),
            (Verdict::Incomplete, _) => "a solution, not yet proved unique".to_owned(),
        };
        if self.incomplete { found + " (incomplete)" } else { found }
    }

    fn print(
        &self,
        name: &str,
        puzzle: &Puzzle,
        options: &Options,
        out: &mut Output,
    ) -> io::Result<()> {
        let bold = out.style(Style::new().bold());
        writeln!(out, "{bold}{}: {}{bold:#}", harmless(name), self.headline())?;
        if let Some(ambiguity) = &self.ambiguity {
            print_ambiguity(puzzle, ambiguity, out)?;
        }
        if let Some(conflict) = &self.conflict {
            print_conflict(puzzle, conflict, out)?;
        }
        if options.count && !options.all {
            return Ok(());
        }
        for (number, solution) in (1..).zip(&self.solutions) {
            writeln!(out)?;
            if self.verdict == Verdict::Multiple {
                writeln!(out, "Solution {number}:")?;
            }
            out.diagram(&grids::diagram(puzzle, Some(&solution.into()), &[]))?;
        }
        Ok(())
    }
}

fn print_ambiguity(puzzle: &Puzzle, ambiguity: &Ambiguity, out: &mut Output) -> io::Result<()> {
    writeln!(out, "\nAll solutions share the filled cells. Those in brackets are loose.")?;
    out.diagram(&grids::diagram(puzzle, Some(&ambiguity.shared), &ambiguity.loose))?;
    writeln!(out, "Loose: {}", grids::names(&ambiguity.loose))?;
    if !ambiguity.unsettled.is_empty() {
        let unsettled = grids::names(&ambiguity.unsettled);
        writeln!(out, "Not settled either way (--thorough keeps looking): {unsettled}")?;
    }
    Ok(())
}

fn print_conflict(puzzle: &Puzzle, conflict: &Blame, out: &mut Output) -> io::Result<()> {
    let named = |&square| Some(format!("{} at {square}", puzzle.clue(square)?));
    let clues = conflict.clues().iter().filter_map(named).collect::<Vec<_>>().join(", ");
    match conflict {
        _ if clues.is_empty() => writeln!(out, "\nThe grid has no clue, so it would be one pool."),
        Blame::Numbers(_) => {
            writeln!(out, "\nWhatever the other numbers are, these conflict: {clues}")
        }
        _ => writeln!(out, "\nWhatever the numbers are, these clues are badly placed: {clues}"),
    }?;
    out.diagram(&grids::diagram(puzzle, None, conflict.clues()))
}
