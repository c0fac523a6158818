//! `fairyland check`: which rules someone's Nurikabe grid breaks.

use std::io::Write;
use std::path::PathBuf;

use fairyland_nurikabe::{Violation, check};
use serde::Serialize;

use crate::failure::{Failure, Result};
use crate::grids;
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  fairyland check puzzle.txt my-grid.txt
  fairyland check saved-from-puzzlink.txt";

/// Name the rules that a filled or partly filled Nurikabe grid breaks
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The puzzle, as a file or a URL; `-` is standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// The grid: `o` is land, `~` water and `.` open [default: the marks in FILE]
    grid: Option<PathBuf>,
    /// Print a JSON document
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Verdict {
    Solved,
    Unfinished,
    Broken,
}

#[derive(Serialize)]
struct Report {
    verdict: Verdict,
    violations: Vec<Violation>,
}

pub fn run(args: &Args, session: &mut Session) -> Result {
    let (_, puzzle, shading) = grids::work(&args.file, args.grid.as_deref())?;
    let violations = check(&puzzle, &shading).map_err(Failure::usage)?;
    let (verdict, headline) = match (violations.is_empty(), shading.is_full()) {
        (true, true) => (Verdict::Solved, "Solved: the grid obeys every rule."),
        (true, false) => (Verdict::Unfinished, "Unfinished: no rule is broken so far."),
        (false, _) => (Verdict::Broken, "Broken:"),
    };
    let out = &mut session.out;
    if args.json {
        return Ok(out.json(&Report { verdict, violations })?);
    }
    writeln!(out, "{headline}")?;
    violations.iter().try_for_each(|violation| writeln!(out, "  {violation}"))?;
    writeln!(out)?;
    let cells: Vec<_> = violations.into_iter().flat_map(|violation| violation.cells).collect();
    Ok(out.diagram(&grids::diagram(&puzzle, Some(&shading), &cells))?)
}
