//! `fairyland generate`: each kind of puzzle has a module here.

use crate::failure::Result;
use crate::session::Session;

/// Compose a new puzzle
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    puzzle: Puzzle,
}

#[derive(Debug, clap::Subcommand)]
enum Puzzle {}

pub fn run(args: &Args, _session: &mut Session) -> Result {
    match args.puzzle {}
}
