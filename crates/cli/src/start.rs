//! From the process's arguments to a command, and from its outcome to the exit status.

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Cli;
use crate::drop_in;
use crate::failure::Failure;
use crate::session::{self, Session};

/// Runs the program.
pub fn run() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    if drop_in::is_meant(&arguments) {
        let mut session = Session::new(session::Options::default());
        let outcome = drop_in::run(arguments, &mut session);
        return session.finish(outcome);
    }
    let Cli { command, options } = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(mistake) if mistake.use_stderr() => {
            // A failure of standard error has nowhere to be told.
            let _ = mistake.print();
            return ExitCode::from(2);
        }
        // The output of `--help` and `--version` can fail like any other.
        Err(message) => {
            let outcome = message.print().map_err(Failure::from);
            return Session::new(session::Options::default()).finish(outcome);
        }
    };
    let mut session = Session::new(options);
    let outcome = session.load_pieces().and_then(|()| command.run(&mut session));
    session.finish(outcome)
}
