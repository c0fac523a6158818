//! The `fairyland` command: arguments, files, progress and exit status. No rule lives here.
//!
//! This crate offers no library. To solve from Rust, use `fairyland-prover`, `fairyland-nurikabe`
//! or `fairyland-wonderland`.

mod chess;
mod commands;
mod drawing;
mod drop_in;
mod failure;
mod grids;
mod input;
mod kind;
mod output;
mod session;
mod wording;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;

use crate::commands::Cli;
use crate::session::Session;

/// For the binary and the fuzz targets. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::chess::ledger::read_saved_work;
}

#[doc(hidden)]
pub fn run() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    if drop_in::is_meant(&arguments) {
        let mut session = Session::new(session::Options::default());
        let outcome = drop_in::run(arguments, &mut session);
        return session.finish(outcome);
    }
    let Cli { command, options } = match Cli::try_parse() {
        Ok(cli) => cli,
        // `--help` and `--version` come this way too, and their output can fail like any other.
        Err(message) => {
            let has_failed =
                message.print().is_err_and(|error| error.kind() != ErrorKind::BrokenPipe);
            return ExitCode::from(if has_failed || message.use_stderr() { 2 } else { 0 });
        }
    };
    let mut session = Session::new(options);
    let outcome = session.load_pieces().and_then(|()| command.run(&mut session));
    session.finish(outcome)
}
