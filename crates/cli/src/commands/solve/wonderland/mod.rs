//! Solving Wonderland puzzles.

mod text;

use fairyland_source::{Fault, Source};
use fairyland_wonderland::{self as wonderland, Outcome, Proposal, Puzzle, Verdict};

use super::Args;
use crate::failure::Result;
use crate::session::Session;

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Options for Wonderland puzzles")]
pub struct Options {
    /// Also list the placements that fail to exactly one black move
    #[arg(long)]
    tries: bool,
    /// Only show why this placement works or fails, as in 'A: dormouse c4'; may be repeated
    #[arg(long = "try", value_name = "PLACEMENT", conflicts_with = "tries")]
    proposals: Vec<String>,
}

pub fn solve(source: &Source, args: &Args, session: &mut Session) -> Result {
    let locate = |fault| source.locate(fault);
    let puzzle = Puzzle::read(source.text(), session.catalogue()).map_err(locate)?;
    if !args.wonderland.proposals.is_empty() {
        return examine(source, &puzzle, args, session);
    }
    let mut options = session.wonderland_options();
    options.tries = args.wonderland.tries;
    let report = wonderland::solve(&puzzle, &options).map_err(locate)?;
    if report.verdict == Verdict::Incomplete {
        session.mark_incomplete();
    }
    if args.json {
        return Ok(session.out.json_result(&report, report.verdict != Verdict::Incomplete)?);
    }
    Ok(text::report(source.name(), &puzzle, &report, &mut session.out)?)
}

fn examine(source: &Source, puzzle: &Puzzle, args: &Args, session: &mut Session) -> Result {
    let stop = session.stop();
    for text in &args.wonderland.proposals {
        let proposal = Proposal::read(text, puzzle).map_err(|fault| {
            let blamed = Fault::unplaced(format!("--try '{text}': {fault}"));
            source.locate(fault.hint().into_iter().fold(blamed, Fault::with_hint))
        })?;
        let trial = wonderland::examine(&proposal, &stop).map_err(|fault| source.locate(fault))?;
        if trial.outcome == Outcome::Incomplete {
            session.mark_incomplete();
        }
        if args.json {
            session.out.json_result(&trial, trial.outcome != Outcome::Incomplete)?;
        } else {
            text::trial(proposal.board(), &trial, &mut session.out)?;
        }
    }
    Ok(())
}
