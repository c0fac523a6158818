//! `fairyland completions` and `fairyland man`, both made from the argument definitions.

use std::io::Write;

use clap::CommandFactory;

use super::Cli;
use crate::failure::Result;
use crate::session::Session;

/// Print a shell's completion script
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  source <(fairyland completions bash)")]
pub struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

/// Print the manual page
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  fairyland man | man -l -")]
pub struct Man {}

pub fn completions(args: &Completions, session: &mut Session) -> Result {
    // The generator panics if its writer fails, so it gets one that cannot.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "fairyland", &mut script);
    Ok(session.out.write_all(&script)?)
}

pub fn man(session: &mut Session) -> Result {
    Ok(clap_mangen::Man::new(Cli::command()).render(&mut session.out)?)
}
