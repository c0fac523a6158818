//! The file that `protocol` names. Problem files get passed around, so it is only ever appended
//! to, and only under the working folder.

use std::fs::{self, File};
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Component, Path};

use fairyland_source::Fault;

use crate::failure::cause;

#[derive(Default)]
pub struct Protocol {
    named: Option<(String, Range<usize>)>,
    file: Option<File>,
}

impl Protocol {
    pub fn switch_to(&mut self, named: Option<(String, Range<usize>)>) -> Result<(), Fault> {
        if named != self.named {
            *self = Self { named, file: None };
            let opened = self.named.as_ref().map(|(name, _)| open(Path::new(name))).transpose();
            self.file = opened.map_err(|error| self.fault(&error))?;
        }
        Ok(())
    }

    pub fn append(&mut self, text: &str) -> Result<(), Fault> {
        let written = self.file.as_mut().map_or(Ok(()), |file| file.write_all(text.as_bytes()));
        written.map_err(|error| {
            self.file = None;
            self.fault(&error)
        })
    }

    fn fault(&self, error: &io::Error) -> Fault {
        let span = self.named.as_ref().map_or(0..0, |(_, span)| span.clone());
        Fault::new(span, format!("cannot write this protocol: {}", cause(error)))
    }
}

fn open(path: &Path) -> io::Result<File> {
    let here = fs::canonicalize(".")?;
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = fs::canonicalize(folder.unwrap_or(&here))?;
    let (Some(name), Ok(inner)) = (path.file_name(), folder.strip_prefix(&here)) else {
        return Err(io::Error::other("it must lie under the working folder"));
    };
    // Hidden files, such as `.profile` and those of `.git`, are often run as commands.
    let is_hidden = |part: Component<'_>| part.as_os_str().as_encoded_bytes().starts_with(b".");
    if inner.join(name).components().any(is_hidden) {
        return Err(io::Error::other("it must not be a hidden file, or lie in a hidden folder"));
    }
    let path = folder.join(name);
    if fs::symlink_metadata(&path).is_ok_and(|existing| !existing.is_file()) {
        return Err(io::Error::other("it is a link, a folder or a device"));
    }
    File::options().append(true).create(true).open(path)
}
