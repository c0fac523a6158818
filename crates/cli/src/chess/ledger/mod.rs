//! Work that outlives a run: a checkpoint, a share of the tasks, and shares joined again.

mod format;

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use fairyland_pieces::Catalogue;
use fairyland_prover::internal::{Job, StoredResult, TaskResult};
use fairyland_source::{Error, Source};
use serde::{Deserialize, Serialize};

use super::locked;
use crate::failure::{Failure, Result, cause};
use crate::output::write_file;
pub use format::read_saved_work;
use format::{Entry, Heading, Saved};

const MOST_SHARES: usize = 100_000;

/// A problem's place in its file, and a twin's in that problem, both from 0.
pub type Place = (usize, usize);

/// Share K of N, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Share(usize, usize);

impl FromStr for Share {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
        match numbers {
            Some((k, n)) if (1..=n).contains(&k) && n <= MOST_SHARES => Ok(Self(k, n)),
            _ => Err(format!("expected K/N, with K from 1 to N and N up to {MOST_SHARES}")),
        }
    }
}

impl TryFrom<String> for Share {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Share> for String {
    fn from(share: Share) -> Self {
        share.to_string()
    }
}

impl fmt::Display for Share {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.0, self.1)
    }
}

#[derive(Default)]
pub struct Ledger {
    share: Option<Share>,
    /// The checkpoint, until writing to it fails.
    checkpoint: Mutex<Option<File>>,
    /// What is done already, and the name of the file that says so.
    known: BTreeMap<Place, Vec<StoredResult>>,
    name: Option<String>,
    /// When parts are merged: whether any of them was stopped.
    merged: Option<bool>,
    records: AtomicUsize,
    /// Whether a search was given up for finding too much.
    overflowed: AtomicBool,
}

/// The line of a part or checkpoint for one task.
pub fn record_line(place: Place, result: StoredResult) -> String {
    Entry::Done(place, result).line()
}

impl Ledger {
    /// The ledger of a run that does only `share`, and that resumes and extends `checkpoint`.
    pub fn open(
        source: &Source,
        catalogue: &Catalogue,
        share: Option<Share>,
        checkpoint: Option<&Path>,
    ) -> Result<Self, Error> {
        let mut ledger = Self { share, ..Self::default() };
        let Some(path) = checkpoint else { return Ok(ledger) };
        let (name, heading) = (path.to_string_lossy(), Heading::new(source, catalogue, share));
        let mut text = heading.clone().text("checkpoint");
        if path.metadata().is_ok_and(|existing| existing.len() > 0) {
            let saved = Saved::read(&format::load(path)?, "checkpoint")?;
            if saved.heading != heading {
                let cause =
                    "this checkpoint was written for another problem, part or set of pieces";
                return Err(Error::new(name, cause));
            }
            text.extend(saved.entries.iter().map(Entry::line));
            ledger.learn(saved.entries);
        }
        // Writing it afresh drops a line that a crash has cut off.
        write_file(path, text.as_bytes())?;
        let file = File::options().append(true).open(path);
        let file = file.map_err(|error| unwritable(&name, &error))?;
        Ok(Self { checkpoint: Mutex::new(Some(file)), name: Some(name.into()), ..ledger })
    }

    /// The input that `parts` were written for, and all that they have found.
    pub fn merge(parts: &[PathBuf], catalogue: &Catalogue) -> Result<(Source, Self)> {
        let (mut ledger, mut is_stopped) = (Self::default(), false);
        let mut seen: BTreeMap<usize, &Path> = BTreeMap::new();
        let mut first: Option<(Heading, usize)> = None;
        for path in parts {
            let refuse = |cause: String| Failure::from(Error::new(path.to_string_lossy(), cause));
            let Saved { heading, entries } = Saved::read(&format::load(path)?, "part")?;
            let (Some(Share(share, shares)), Some(&Entry::End { records, stopped })) =
                (heading.share, entries.last())
            else {
                return Err(refuse("this part is cut short: its run did not end".into()));
            };
            let (model, expected) = first.get_or_insert_with(|| (heading.clone(), shares));
            if records != entries.len() - 1 {
                return Err(refuse("lines of this part are missing or repeated".into()));
            } else if (&heading.input, &heading.pieces, shares)
                != (&model.input, &model.pieces, *expected)
            {
                let other = parts[0].display();
                return Err(refuse(format!("this part is from another run than {other}")));
            } else if let Some(other) = seen.insert(share, path) {
                let other = other.display();
                return Err(refuse(format!(
                    "part {share}/{shares} is repeated: it is also {other}"
                )));
            } else if heading.pieces != format::pieces_checksum(catalogue) {
                return Err(refuse("this part was solved with other --pieces than these".into()));
            }
            is_stopped |= stopped;
            ledger.learn(entries);
        }
        let Some((Heading { source: Some((name, text)), .. }, shares)) = first else {
            return Err(Failure::Usage("no part holds the problem".into()));
        };
        if let Some(missing) = (1..=shares).find(|share| !seen.contains_key(share)) {
            let count = shares - seen.len();
            return Err(Failure::Usage(format!(
                "part {missing}/{shares} is missing ({count} in all)"
            )));
        }
        let ledger_name = Some(parts[0].to_string_lossy().into());
        Ok((
            Source::new(name, &text),
            Self { merged: Some(is_stopped), name: ledger_name, ..ledger },
        ))
    }

    fn learn(&mut self, entries: Vec<Entry>) {
        for entry in entries {
            if let Entry::Done(place, result) = entry {
                self.known.entry(place).or_default().push(result);
            }
        }
    }

    /// The first lines of a part.
    pub fn part_heading(&self, source: &Source, catalogue: &Catalogue) -> String {
        // Reading a part back normalises its text, which must not change a checksum.
        let name = Source::new("", source.name()).text().to_owned();
        let source_text = Some((name, source.text().to_owned()));
        Heading { source: source_text, ..Heading::new(source, catalogue, self.share) }.text("part")
    }

    /// The last line of a part.
    pub fn part_end(&self, stopped: bool) -> String {
        let stopped = stopped || self.overflowed.load(Ordering::Relaxed);
        Entry::End { records: self.records.load(Ordering::Relaxed), stopped }.line()
    }

    pub fn note_overflow(&self) {
        self.overflowed.store(true, Ordering::Relaxed);
    }

    pub fn count_record(&self) {
        self.records.fetch_add(1, Ordering::Relaxed);
    }

    pub fn is_unused(&self) -> bool {
        self.share.is_none() && self.name.is_none()
    }

    /// Whether nothing is to be searched, as in a merge.
    pub fn only_recalls(&self) -> bool {
        self.merged.is_some()
    }

    pub fn was_stopped(&self) -> bool {
        self.merged == Some(true)
    }

    /// Leaves a job only this run's share. Each twin starts one share further on, so that the
    /// first share does not get the first task of all.
    pub fn narrow(&self, (problem, twin): Place, job: &mut Job<'_>) {
        if let Some(Share(share, shares)) = self.share {
            job.take_share((share - 1 + shares - (problem + twin) % shares) % shares, shares);
        }
    }

    /// The tasks of a twin that are done already.
    pub fn recall(&self, place: Place, job: &Job<'_>) -> Result<Vec<TaskResult>, Error> {
        let stored = self.known.get(&place).map_or(&[][..], Vec::as_slice);
        StoredResult::restore(stored, job).ok_or_else(|| {
            let cause = "the saved work divides this problem in another way: \
                use one release for all of it, and --plain for all or none";
            Error::new(self.name.clone().unwrap_or_default(), cause)
        })
    }

    /// Appends a finished task to the checkpoint, if there is one. It fails only once.
    pub fn save(&self, place: Place, job: &Job<'_>, result: &TaskResult) -> Result<(), Error> {
        let Some(name) = &self.name else { return Ok(()) };
        let mut checkpoint = locked(&self.checkpoint);
        let Some(file) = &mut *checkpoint else { return Ok(()) };
        let line = record_line(place, StoredResult::new(job, result));
        file.write_all(line.as_bytes()).map_err(|error| {
            *checkpoint = None;
            unwritable(name, &error)
        })
    }
}

fn unwritable(name: &str, error: &std::io::Error) -> Error {
    Error::new(name, format!("cannot write it: {}", cause(error)))
}
