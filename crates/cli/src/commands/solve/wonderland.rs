//! Solving Wonderland puzzles.

use fairyland_source::{Error, Source};

use super::Args;
use crate::failure::Result;
use crate::session::Session;

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Options for Wonderland puzzles")]
pub struct Options {}

pub fn solve(source: &Source, _args: &Args, _session: &mut Session) -> Result {
    Err(Error::new(source.name(), "Wonderland puzzles are not supported yet").into())
}
