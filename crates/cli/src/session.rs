//! What every command shares: the common options, standard output and the exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::OnceLock;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use fairyland_grid::Stop;
use fairyland_pieces::Catalogue;
use fairyland_source::Source;

use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::{input, interrupt};

const MOST_THREADS: usize = 1024;

/// The options that any command takes.
#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Options {
    /// Use N threads [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = threads)]
    pub threads: Option<NonZeroUsize>,
    /// Give each puzzle or problem this long, then print what was found and exit with 3
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Load the piece definitions in the [pieces] table of a TOML file; may be repeated
    #[arg(long, global = true, value_name = "FILE")]
    pub pieces: Vec<PathBuf>,
}

fn threads(text: &str) -> Result<NonZeroUsize, String> {
    let count = text.parse().ok().filter(|count: &NonZeroUsize| count.get() <= MOST_THREADS);
    count.ok_or_else(|| format!("expected a number from 1 to {MOST_THREADS}"))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.ok_or("expected a number of seconds, such as 10 or 0.5")
}

/// One run of the program. Nothing in it is set up until a command asks for it.
pub struct Session {
    pub out: Output,
    options: Options,
    catalogue: Catalogue,
    interrupt: OnceLock<Stop>,
    bad_input: bool,
    incomplete: bool,
}

impl Session {
    pub fn new(options: Options) -> Self {
        let (out, interrupt) = (Output::new(), OnceLock::new());
        let catalogue = Catalogue::new();
        Self { out, options, catalogue, interrupt, bad_input: false, incomplete: false }
    }

    /// Reads the files of `--pieces`.
    pub fn load_pieces(&mut self) -> Result {
        for path in &self.options.pieces {
            let source = input::read(path)?;
            fairyland_wonderland::read_pieces(source.text(), &mut self.catalogue)
                .map_err(|fault| source.locate(fault))?;
        }
        Ok(())
    }

    /// The built-in pieces and those of `--pieces`.
    pub fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    /// How many threads a search may use.
    pub fn threads(&self) -> NonZeroUsize {
        let cores = || std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        self.options.threads.unwrap_or_else(cores)
    }

    /// A token that stops on Ctrl-C alone. Until this is first called, Ctrl-C ends the process.
    pub fn interrupt(&self) -> &Stop {
        self.interrupt.get_or_init(interrupt::token)
    }

    /// The time that each puzzle or problem gets.
    pub fn time_limit(&self) -> Option<Duration> {
        self.options.time_limit
    }

    /// The token for one puzzle or problem: it stops on Ctrl-C, or at the time limit from now.
    pub fn stop(&self) -> Stop {
        match self.time_limit() {
            Some(limit) => self.interrupt().after(limit),
            None => self.interrupt().child(),
        }
    }

    /// The threads and the stop token for one Wonderland puzzle.
    pub fn wonderland_options(&self) -> fairyland_wonderland::Options {
        let mut options = fairyland_wonderland::Options::default();
        (options.threads, options.stop) = (self.threads(), self.stop());
        options
    }

    /// Reads each input and hands it to `work`. A bad one is reported, and the rest still run.
    pub fn each_input(
        &mut self,
        arguments: &[PathBuf],
        mut work: impl FnMut(&mut Self, &Source) -> Result,
    ) -> Result {
        for argument in arguments {
            if self.interrupt.get().is_some_and(Stop::is_due) {
                self.mark_incomplete();
                self.warn(format_args!("interrupted before {}", argument.display()));
                break;
            }
            let source = input::read(argument).map_err(Failure::from);
            match source.and_then(|source| work(self, &source)) {
                Err(Failure::Input(error)) => self.reject(error),
                outcome => outcome?,
            }
            self.out.flush()?;
        }
        Ok(())
    }

    /// Reports bad input on standard error, and makes the exit status 2.
    pub fn reject(&mut self, error: impl Display) {
        self.bad_input = true;
        self.say("error", AnsiColor::Red, error);
    }

    /// Reports a doubt on standard error.
    pub fn warn(&mut self, warning: impl Display) {
        self.say("warning", AnsiColor::Yellow, warning);
    }

    /// Makes the exit status 3, unless it is 2. The caller prints `incomplete` with its results.
    pub fn mark_incomplete(&mut self) {
        self.incomplete = true;
    }

    /// Whether a search has been cut short.
    pub fn is_incomplete(&self) -> bool {
        self.incomplete
    }

    fn say(&mut self, label: &str, colour: AnsiColor, message: impl Display) {
        // A failure of standard output shows again at the next flush, and one of standard error
        // has nowhere to be told.
        let _ = self.out.flush();
        let style = Style::new().bold().fg_color(Some(colour.into()));
        let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}");
    }

    /// Reports how the command ended, and gives the exit status.
    pub fn finish(mut self, outcome: Result) -> ExitCode {
        match outcome.and_then(|()| Ok(self.out.flush()?)) {
            // The reader has seen enough, as `head` does.
            Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {}
            Err(failure) => self.reject(failure),
            Ok(()) => {}
        }
        ExitCode::from(match (self.bad_input, self.incomplete) {
            (true, _) => 2,
            (false, true) => 3,
            (false, false) => 0,
        })
    }
}
