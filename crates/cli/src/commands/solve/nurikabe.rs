//! Solving Nurikabe grids.

use fairyland_source::{Error, Source};

use super::Args;
use crate::failure::Result;
use crate::session::Session;

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Options for Nurikabe grids")]
pub struct Options {}

pub fn solve(source: &Source, _args: &Args, _session: &mut Session) -> Result {
    Err(Error::new(source.name(), "Nurikabe grids are not supported yet").into())
}
