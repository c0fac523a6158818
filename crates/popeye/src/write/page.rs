//! Text that is passed on as it is written, since a solution may run to many megabytes.

use std::ops::{Deref, DerefMut};

/// How much text gathers before it is passed on.
const FULL: usize = 1 << 16;

/// The text that has not yet been passed on.
pub struct Page<'a> {
    text: String,
    reader: &'a mut dyn FnMut(String),
}

impl<'a> Page<'a> {
    /// Gives `reader` all that `write` writes, in pieces.
    pub fn pass_on(reader: &'a mut dyn FnMut(String), write: impl FnOnce(&mut Self)) {
        let mut page = Self { text: String::new(), reader };
        write(&mut page);
        if !page.text.is_empty() {
            (page.reader)(page.text);
        }
    }

    pub(super) fn end_line(&mut self) {
        self.text.push('\n');
        if self.text.len() >= FULL {
            (self.reader)(std::mem::take(&mut self.text));
        }
    }
}

impl Deref for Page<'_> {
    type Target = String;

    fn deref(&self) -> &String {
        &self.text
    }
}

impl DerefMut for Page<'_> {
    fn deref_mut(&mut self) -> &mut String {
        &mut self.text
    }
}
