//! The call that editors make to Popeye: `PROGRAM [-maxmem SIZE] [FILE]`, without a command.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::CommandFactory;

use crate::chess::{Format, Run, memory_size};
use crate::commands::Cli;
use crate::failure::{Failure, Result};
use crate::session::Session;

/// Popeye's flags. The last three tune what we do not have, and are passed over.
const FLAGS: [&str; 6] =
    ["-maxmem", "-maxtime", "-regression", "-maxpos", "-heartbeat", "-notraceprompt"];
/// Popeye counts a bare `-maxmem` in kilobytes.
const BARE_MEMORY: usize = 1 << 10;

/// Whether these arguments are meant for Popeye: one of its flags, a file, or none and a pipe.
pub fn is_meant(arguments: &[OsString]) -> bool {
    match arguments.first() {
        None => !io::stdin().is_terminal() && !is_null_input(),
        Some(first) if FLAGS.iter().any(|flag| first == flag) => true,
        Some(first) => {
            let is_command = || first == "help" || Cli::command().find_subcommand(first).is_some();
            Path::new(first).is_file() && !is_command()
        }
    }
}

/// A script that runs the program with no input at all wants the usage.
fn is_null_input() -> bool {
    io::BufRead::fill_buf(&mut io::stdin().lock()).is_ok_and(<[u8]>::is_empty)
}

pub fn run(arguments: Vec<OsString>, session: &mut Session) -> Result {
    let (mut run, mut files) = (Run { format: Format::TimedText, ..Run::default() }, Vec::new());
    let mut arguments = arguments.into_iter().peekable();
    while let Some(argument) = arguments.next() {
        let flag = argument.to_string_lossy();
        let mut value = || arguments.next().unwrap_or_default().to_string_lossy().into_owned();
        let usage = |cause: &str| Failure::Usage(format!("{flag}: {cause}"));
        match &*flag {
            "-maxmem" => run.memory = Some(memory_size(&value(), BARE_MEMORY).map_err(usage)?),
            "-maxtime" => {
                let seconds = value().parse().map_err(|_| usage("expected a number of seconds"))?;
                run.max_time = Some(Duration::from_secs(seconds));
            }
            "-regression" => run.format = Format::Text,
            known if FLAGS.contains(&known) => {
                arguments.next_if(|next| next.to_string_lossy().parse::<u64>().is_ok());
            }
            other if other.starts_with('-') && other != "-" => {
                return Err(usage("Popeye has no such flag; ours go after `fairyland solve`"));
            }
            _ => files.push(PathBuf::from(&argument)),
        }
    }
    if run.format == Format::TimedText {
        let megabytes = run.memory.unwrap_or(fairyland_prover::Limits::default().memory) >> 20;
        writeln!(session.out, "fairyland v{} ({megabytes} MB)", env!("CARGO_PKG_VERSION"))?;
    }
    files.extend(files.is_empty().then(|| PathBuf::from("-")));
    session.each_input(&files, |session, source| run.solve(source, session))
}
