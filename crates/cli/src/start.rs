//! From the process's arguments to a command, and from its outcome to the exit status.

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;

use crate::commands::Cli;
use crate::drop_in;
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
