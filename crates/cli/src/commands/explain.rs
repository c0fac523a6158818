//! `fairyland explain`: a Nurikabe solved step by step, or only its next step.

use std::io::{self, Write};
use std::path::PathBuf;

use anstyle::Style;
use fairyland_nurikabe::{Explanation, Hint, Puzzle, Shading, Step, Verdict, explain, hint};

use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::session::Session;
use crate::{grids, input};

const EXAMPLES: &str = "\
Examples:
  fairyland explain puzzle.txt
  fairyland explain --hint puzzle.txt my-grid.txt";

/// Solve a Nurikabe as a person would, by named deductions, and grade it
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The puzzle, as a file or a URL; `-` is standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// For --hint, the grid so far: `o` is land, `~` water and `.` open [default: the marks in FILE]
    #[arg(requires = "hint")]
    grid: Option<PathBuf>,
    /// Give only the next step, or say which cells are wrong
    #[arg(long)]
    hint: bool,
    /// Print a JSON document
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, session: &mut Session) -> Result {
    if args.hint { next_step(args, session) } else { all_steps(args, session) }
}

fn all_steps(args: &Args, session: &mut Session) -> Result {
    let source = input::read(&args.file)?;
    let puzzle = grids::puzzle(&source)?;
    let explanation = explain(&puzzle, &session.stop());
    grids::question_edges(&source, explanation.verdict, session);
    if explanation.verdict == Verdict::Incomplete {
        session.mark_incomplete();
    }
    let out = &mut session.out;
    Ok(if args.json {
        out.json_result(&explanation, explanation.verdict != Verdict::Incomplete)
    } else {
        print_all(&puzzle, &explanation, out)
    }?)
}

fn next_step(args: &Args, session: &mut Session) -> Result {
    let (source, puzzle, shading) = grids::work(&args.file, args.grid.as_deref())?;
    let hint = hint(&puzzle, &shading, &session.stop());
    let hint = hint.map_err(Failure::usage)?;
    match hint {
        Hint::Incomplete => session.mark_incomplete(),
        Hint::Unsolvable => grids::question_edges(&source, Verdict::None, session),
        Hint::Ambiguous => grids::question_edges(&source, Verdict::Multiple, session),
        _ => {}
    }
    let out = &mut session.out;
    Ok(if args.json {
        out.json_result(&hint, hint != Hint::Incomplete)
    } else {
        print_hint(&puzzle, &shading, &hint, out)
    }?)
}

fn print_all(puzzle: &Puzzle, explanation: &Explanation, out: &mut Output) -> io::Result<()> {
    let width = explanation.steps.len().to_string().len();
    for (number, step) in (1..).zip(&explanation.steps) {
        print_step(&format!("{number:>width$}. "), step, out)?;
    }
    if !explanation.steps.is_empty() {
        writeln!(out)?;
    }
    out.diagram(&grids::diagram(puzzle, Some(&explanation.shading), &[]))?;
    match (explanation.difficulty, explanation.verdict) {
        (Some(difficulty), _) => writeln!(out, "\nDifficulty: {difficulty}"),
        (_, Verdict::Multiple) => {
            writeln!(out, "\nThere are several solutions: the open cells are loose.")
        }
        (_, Verdict::None) => writeln!(out, "\n{UNSOLVABLE}"),
        _ => writeln!(out, "\n{STOPPED}"),
    }
}

const UNSOLVABLE: &str = "There is no solution. `fairyland solve` names the clues that conflict.";
const STOPPED: &str = "The search was stopped (incomplete).";

fn print_step(label: &str, step: &Step, out: &mut Output) -> io::Result<()> {
    let bold = out.style(Style::new().bold());
    writeln!(out, "{label}{bold}{}{bold:#}: {}", step.technique, step.sentence)?;
    let indent = label.len() + 2;
    step.consequences.iter().try_for_each(|then| writeln!(out, "{:indent$}- {}", "", then.sentence))
}

fn print_hint(puzzle: &Puzzle, shading: &Shading, hint: &Hint, out: &mut Output) -> io::Result<()> {
    let cells = match hint {
        Hint::Step(step) => print_step("", step, out).map(|()| &step.cells)?,
        Hint::Mistake { cells, .. } if cells.is_empty() => {
            return writeln!(out, "No one cell is wrong, but no solution has them all.");
        }
        Hint::Mistake { cells, .. } => {
            writeln!(out, "These cells are wrong: {}", grids::names(cells)).map(|()| cells)?
        }
        Hint::Solved => return writeln!(out, "The grid is solved."),
        Hint::Ambiguous => {
            return writeln!(out, "There are several solutions: every open cell is loose.");
        }
        Hint::Unsolvable => return writeln!(out, "{UNSOLVABLE}"),
        _ => return writeln!(out, "{STOPPED}"),
    };
    writeln!(out)?;
    out.diagram(&grids::diagram(puzzle, Some(shading), cells))
}
