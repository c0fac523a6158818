//! Runs a solver on many problems in one process, under a watchdog.

use std::ffi::OsString;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use xshell::{Shell, TempDir};

use super::answer::Answer;
use super::case::Case;

const MARK: &str = "case ";
const CLOSING: &str = "solution finished.";
/// Each problem takes this many lines of the file, so an error's line tells its problem.
const LINES_PER_CASE: usize = 8;
/// A problem with more output than this is given up, since shrinking it would take minutes.
const MOST_ROWS: usize = 20_000;
/// The exit status of a Rust program that panics.
const PANICKED: i32 = 101;

#[derive(Clone, Copy, PartialEq)]
pub enum Solver {
    Fairyland,
    Plain,
    Popeye,
}

pub struct Solvers {
    pub fairyland: PathBuf,
    popeye: PathBuf,
    watchdog: Duration,
    folder: TempDir,
}

impl Solvers {
    pub fn new(shell: &Shell, fairyland: &Path, popeye: &Path, watchdog: Duration) -> Result<Self> {
        let whole = |path: &Path| path.canonicalize().with_context(|| path.display().to_string());
        let (fairyland, popeye) = (whole(fairyland)?, whole(popeye)?);
        Ok(Self { fairyland, popeye, watchdog, folder: shell.create_temp_dir()? })
    }

    /// An answer for each case. After a hang or a crash a new process takes the rest.
    pub fn solve(&self, solver: Solver, cases: &[Case]) -> Result<Vec<Answer>> {
        let mut answers = Vec::new();
        while answers.len() < cases.len() {
            answers.extend(self.run(solver, &cases[answers.len()..])?);
        }
        Ok(answers)
    }

    fn command(&self, solver: Solver) -> Command {
        let ours = ["solve", "--threads", "1", "--memory", "16M", "--plain"];
        let (program, arguments) = match solver {
            Solver::Fairyland => (&self.fairyland, &ours[..5]),
            Solver::Plain => (&self.fairyland, &ours[..]),
            Solver::Popeye => (&self.popeye, &["-regression", "-maxmem", "1M"][..]),
        };
        let mut command = Command::new(program);
        command.args(arguments.iter().map(OsString::from)).current_dir(self.folder.path());
        command
    }

    /// The answers to the first cases, at least one: up to that on which the process fails.
    fn run(&self, solver: Solver, cases: &[Case]) -> Result<Vec<Answer>> {
        let [input, errors] = ["cases.inp", "errors.txt"].map(|it| self.folder.path().join(it));
        std::fs::write(&input, file_of(cases))?;
        let (reader, writer) = std::io::pipe()?;
        // Only its place among the solutions tells which problem a complaint of Popeye's is about.
        let stderr: Stdio = match solver {
            Solver::Popeye => writer.try_clone()?.into(),
            _ => File::create(&errors)?.into(),
        };
        let mut child = (self.command(solver).arg("cases.inp"))
            .stdin(Stdio::null())
            .stdout(writer)
            .stderr(stderr)
            .spawn()?;
        let (sender, rows) = mpsc::sync_channel(1 << 12);
        std::thread::spawn(move || {
            let mut rows = BufReader::new(reader).split(b'\n').map_while(Result::ok);
            rows.try_for_each(|row| sender.send(String::from_utf8_lossy(&row).into_owned()))
        });
        let mut answers = vec![None; cases.len()];
        let (mut open, mut text) = (None, Vec::new());
        let mut deadline = Instant::now() + self.watchdog;
        let hangs = loop {
            match rows.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Err(end) => break end == RecvTimeoutError::Timeout,
                Ok(_) if text.len() > MOST_ROWS => break true,
                Ok(row) if row.starts_with(CLOSING) => {
                    open.take()
                        .into_iter()
                        .for_each(|at: usize| answers[at] = Some(Answer::read(&text)));
                }
                Ok(row) => match row.strip_prefix(MARK).and_then(|it| it.trim().parse().ok()) {
                    Some(at) => {
                        (open, text) = (Some(at), Vec::new());
                        deadline = Instant::now() + self.watchdog;
                    }
                    None => text.push(row),
                },
            }
        };
        if hangs {
            child.kill()?;
        }
        let status = child.wait()?;
        let errors =
            if solver == Solver::Popeye { String::new() } else { std::fs::read_to_string(errors)? };
        for (at, message) in errors.lines().filter_map(located_error) {
            answers[at].get_or_insert_with(|| Answer::complaint(message));
        }
        let failure = match status.code() {
            _ if hangs => Answer::Unfinished,
            None | Some(PANICKED) => {
                let panic = errors.lines().skip_while(|line| !line.contains("panicked")).take(2);
                Answer::Failed(format!("crashes, {status} {}", panic.collect::<Vec<_>>().join(" ")))
            }
            Some(_) => Answer::Failed("gives no answer".into()),
        };
        let unanswered = answers.iter().position(Option::is_none);
        let answers = answers.into_iter().map_while(|answer| answer);
        Ok(answers.chain(unanswered.map(|_| failure)).collect())
    }
}

fn file_of(cases: &[Case]) -> String {
    let mut lines = Vec::new();
    for (at, case) in cases.iter().enumerate() {
        lines.push(if at == 0 { "BeginProblem" } else { "NextProblem" }.to_owned());
        lines.extend([format!("Remark {MARK}{at}"), "Option NoBoard Variation".into()]);
        lines.extend(case.commands());
        lines.resize((at + 1) * LINES_PER_CASE, String::new());
    }
    lines.join("\n") + "\nEndProblem\n"
}

/// The case and the cause of `error: cases.inp:LINE:COLUMN: CAUSE`.
fn located_error(line: &str) -> Option<(usize, &str)> {
    let (place, cause) = line.strip_prefix("error: cases.inp:")?.split_once(": ")?;
    let line: usize = place.split(':').next()?.parse().ok()?;
    Some((line.checked_sub(1)? / LINES_PER_CASE, cause))
}
