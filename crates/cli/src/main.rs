//! The `fairyland` command: arguments, files, progress and exit status. No rule lives here.

mod commands;
mod drawing;
mod failure;
mod grids;
mod input;
mod kind;
mod output;
mod session;
mod wording;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Cli;
use crate::session::Session;

fn main() -> ExitCode {
    let Cli { command, options } = Cli::parse();
    let mut session = Session::new(options);
    let outcome = session.load_pieces().and_then(|()| command.run(&mut session));
    session.finish(outcome)
}
