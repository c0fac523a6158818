//! Standard output, and files that are written whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Stdout, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use fairyland_render::Diagram;
use fairyland_source::Error;
use serde::Serialize;

use crate::failure::cause;
use crate::interrupt;

/// Buffered standard output. It is flushed after each input and at the end of the run.
pub struct Output {
    stream: BufWriter<Stdout>,
}

impl Output {
    pub fn new() -> Self {
        Self { stream: BufWriter::with_capacity(32 << 10, io::stdout()) }
    }

    fn is_coloured(&self) -> bool {
        AutoStream::choice(self.stream.get_ref()) != ColorChoice::Never
    }

    /// `style` if the output takes colour, else no style: `write!(out, "{style}text{style:#}")`.
    pub fn style(&self, style: Style) -> Style {
        if self.is_coloured() { style } else { Style::new() }
    }

    pub fn diagram(&mut self, diagram: &Diagram) -> io::Result<()> {
        let text = if self.is_coloured() { diagram.to_ansi() } else { diagram.to_text() };
        self.write_all(text.as_bytes())
    }

    /// Writes one JSON document on a line.
    pub fn json(&mut self, document: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.stream, document)?;
        self.write_all(b"\n")
    }

    /// Writes the result of a search as JSON, saying whether the search ran to its end.
    pub fn json_result(&mut self, result: &impl Serialize, complete: bool) -> io::Result<()> {
        #[derive(Serialize)]
        struct Document<T> {
            #[serde(flatten)]
            result: T,
            complete: bool,
        }
        self.json(&Document { result, complete })
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

/// Users' text without the control characters that would act on a terminal.
pub fn harmless(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Replaces the file at `path` in one step, so that a failure leaves it as it was.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    replace(path, bytes).map_err(|error| {
        Error::new(path.to_string_lossy(), format!("cannot write it: {}", cause(&error)))
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link is followed, not replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return fs::write(&path, bytes);
    }
    interrupt::deferred(|| replace_by_draft(&path, bytes, existing))
}

fn replace_by_draft(path: &Path, bytes: &[u8], existing: Option<fs::Metadata>) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let mut draft = tempfile::Builder::new()
        .make_in(folder.unwrap_or(Path::new(".")), |draft| fs::File::create_new(draft))?;
    draft.as_file_mut().write_all(bytes)?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
