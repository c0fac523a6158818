//! `fairyland solve`: each kind of input has a module here, with the options that only it takes.

mod chess;
mod nurikabe;
mod wonderland;

use std::path::PathBuf;

use crate::failure::{Failure, Result};
use crate::kind::Kind;
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  fairyland solve tea-party.toml
  fairyland solve --json --time-limit 10 grid.txt problems.inp
  fairyland solve --fen '7k/R7/1R6/8/8/8/8/K7' --stipulation 'h#1'
  fairyland solve --memory 4G --checkpoint long.checkpoint long.inp";

/// Solve Wonderland puzzles, Nurikabe grids and chess problems, told apart by their content
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files or puzzle URLs; `-` is standard input
    #[arg(value_name = "FILE", required_unless_present = "fen")]
    files: Vec<PathBuf>,
    /// Print one JSON document a line, one for each puzzle or problem
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    wonderland: wonderland::Options,
    #[command(flatten)]
    nurikabe: nurikabe::Options,
    #[command(flatten)]
    chess: chess::Options,
}

pub fn run(args: &Args, session: &mut Session) -> Result {
    if let Some(source) = chess::from_arguments(&args.chess)? {
        return chess::solve(&source, args, session);
    }
    if args.chess.saves_work() && args.files.len() > 1 {
        return Err(Failure::usage("--checkpoint and --part take one file"));
    }
    session.each_input(&args.files, |session, source| match Kind::of(source)? {
        Kind::Wonderland | Kind::Nurikabe if args.chess.saves_work() => {
            Err(Failure::usage("--checkpoint and --part are for chess problems"))
        }
        Kind::Wonderland => wonderland::solve(source, args, session),
        Kind::Nurikabe => nurikabe::solve(source, args, session),
        Kind::Chess => chess::solve(source, args, session),
    })
}
