//! Solving chess problems.

use std::io::Write;

use fairyland_pieces::Catalogue;
use fairyland_prover::{Limits, Solver};
use fairyland_source::{Fault, Source};

use super::Args;
use crate::failure::Result;
use crate::session::Session;

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Options for chess problems")]
pub struct Options {
    /// Turn every shortcut off: the same answer, much more slowly
    #[arg(long)]
    plain: bool,
}

pub fn solve(source: &Source, args: &Args, session: &mut Session) -> Result {
    let solver = Solver::with_threads(session.threads());
    for problem in fairyland_popeye::read(source, &Catalogue::new()) {
        let problem = problem?;
        let mut limits = Limits::default();
        limits.stop = session.stop();
        let mut solutions = Vec::new();
        for twin in problem.twins() {
            let mut task = twin.problem().clone();
            task.options.plain = args.chess.plain;
            let solution = solver.solve(&task, &limits);
            solutions
                .push(solution.map_err(|e| source.locate(Fault::new(twin.span(), e.to_string())))?);
        }
        if args.json {
            session.out.json(&problem.report(&solutions))?;
        } else {
            session.out.write_all(problem.text(&solutions).as_bytes())?;
        }
    }
    Ok(())
}
