//! The text of checkpoints and parts. `docs/long-runs.md` describes it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use fairyland_pieces::{Catalogue, Language};
use fairyland_prover::internal::StoredResult;
use fairyland_source::internal::limits;
use fairyland_source::{Error, Fault, Source};
use serde::{Deserialize, Serialize};

use super::{Ledger, Place, Share};
use crate::failure::cause;

const VERSION: &str = "1";
/// Saved work can be much larger than the input that it came from.
const MOST_BYTES: u64 = 256 << 20;

/// What a file of saved work is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heading {
    /// The checksum of the input, and that of the pieces from `--pieces`.
    pub input: String,
    pub pieces: String,
    pub share: Option<Share>,
    /// A part carries the name and text of its input, so that `merge` needs nothing else.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<(String, String)>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Entry {
    Heading(Heading),
    Done(Place, StoredResult),
    /// The last line of a part: how many tasks it holds, and whether its search was stopped.
    End {
        records: usize,
        stopped: bool,
    },
}

impl Heading {
    pub fn new(source: &Source, catalogue: &Catalogue, share: Option<Share>) -> Self {
        Self {
            input: checksum(source.text()),
            pieces: pieces_checksum(catalogue),
            share,
            source: None,
        }
    }

    /// The first two lines of a file of this `kind`.
    pub fn text(self, kind: &str) -> String {
        format!("fairyland-{kind} {VERSION}\n{}", Entry::Heading(self).line())
    }
}

impl Entry {
    pub fn line(&self) -> String {
        let json = serde_json::to_string(self).unwrap_or_default();
        format!("{} {json}\n", checksum(&json))
    }

    fn read(line: &str) -> Option<Self> {
        let (sum, json) = line.trim().split_once(' ')?;
        serde_json::from_str(json).ok().filter(|_| sum == checksum(json))
    }
}

/// A file of saved work.
pub struct Saved {
    pub heading: Heading,
    pub entries: Vec<Entry>,
}

impl Saved {
    /// Reads a file of this `kind`. A last line that was cut off in the writing is left out.
    pub fn read(source: &Source, kind: &str) -> Result<Self, Error> {
        let text = source.text();
        let fault = |line: &str, cause: String| {
            let start = line.as_ptr().addr() - text.as_ptr().addr();
            source.locate(Fault::new(start..start + line.len(), cause))
        };
        let mut lines = text.split_inclusive('\n').filter(|line| !line.trim().is_empty());
        let first = lines.next().unwrap_or(text);
        match first.trim().strip_prefix(&format!("fairyland-{kind} ")) {
            Some(VERSION) => {}
            Some(_) => return Err(fault(first, format!("this {kind} is from a later release"))),
            None => return Err(fault(first, format!("this is not a {kind} of fairyland's"))),
        }
        let mut entries = lines.filter_map(|line| match Entry::read(line) {
            None if !line.ends_with('\n') => None,
            entry => Some(entry.ok_or_else(|| fault(line, "this line is damaged".to_owned()))),
        });
        match entries.next().transpose()? {
            Some(Entry::Heading(heading)) => {
                Ok(Self { heading, entries: entries.collect::<Result<_, _>>()? })
            }
            _ => Err(fault(first, format!("this {kind} is cut short"))),
        }
    }
}

/// Reads a file of this `kind` as if every checksum were right, so that a fuzzer gets past them.
/// The results come twin by twin.
pub fn read_saved_work(source: &Source, kind: &str) -> Result<Vec<Vec<StoredResult>>, Error> {
    let reseal = |line: &str| match line.split_once(" {") {
        Some((_, rest)) => format!("{} {{{rest}\n", checksum(&format!("{{{}", rest.trim_end()))),
        None => format!("{line}\n"),
    };
    let text: String = source.text().lines().map(reseal).collect();
    let mut ledger = Ledger::default();
    ledger.learn(Saved::read(&Source::new(source.name(), &text), kind)?.entries);
    Ok(ledger.known.into_values().collect())
}

/// Reads a file of saved work as text.
pub fn load(path: &Path) -> Result<Source, Error> {
    let (name, mut bytes) = (path.to_string_lossy(), Vec::new());
    let read = File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
    match read {
        Err(error) => Err(Error::new(name, format!("cannot read it: {}", cause(&error)))),
        Ok(length) if length as u64 > MOST_BYTES => {
            Err(Error::new(name, format!("it is over the limit of {} MB", MOST_BYTES >> 20)))
        }
        Ok(length) if length > limits::FILE_BYTES => {
            Ok(Source::new(name, &String::from_utf8_lossy(&bytes)))
        }
        Ok(_) => Source::decode(name, &bytes),
    }
}

/// FNV-1a, which unlike the standard library's hash is the same in every release.
fn checksum(text: &str) -> String {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}

pub fn pieces_checksum(catalogue: &Catalogue) -> String {
    let built_in: Vec<_> = Catalogue::new().iter().collect();
    let own = catalogue.iter().filter(|piece| !built_in.contains(piece)).map(|piece| {
        let codes: Vec<_> = Language::all().map(|language| piece.code(language)).collect();
        format!("{piece} {} {} {}\n", codes.join(" "), piece.is_pawn(), piece.definition())
    });
    checksum(&own.collect::<String>())
}
