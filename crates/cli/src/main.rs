//! The `fairyland` command: arguments, files, progress and exit status. No rule lives here.

mod commands;
mod failure;
mod grids;
mod input;
mod kind;
mod output;
mod session;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Cli;
use crate::session::Session;

fn main() -> ExitCode {
    let Cli { command, options } = Cli::parse();
    let mut session = Session::new(options);
    let outcome = command.run(&mut session);
    session.finish(outcome)
}
