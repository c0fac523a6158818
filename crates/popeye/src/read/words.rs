//! Splitting input into words.

use std::ops::Range;

use fairyland_source::Fault;

/// One word and its place in the file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Word<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl Word<'_> {
    pub fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn fault(self, cause: impl Into<String>) -> Fault {
        Fault::new(self.span(), cause)
    }

    /// Moves a fault that another reader found in this word to its place in the file.
    pub fn blame(self, fault: Fault) -> Fault {
        let span = fault.span().unwrap_or(0..0);
        fault.at(self.start + span.start..self.start + span.end)
    }

    /// The word for a message, cut short if a broken file made it very long.
    pub fn quoted(self) -> String {
        const LONGEST: usize = 40;
        match self.text.char_indices().nth(LONGEST) {
            Some((end, _)) => format!("`{}...`", &self.text[..end]),
            None => format!("`{}`", self.text),
        }
    }
}

/// A cursor over the words of a file. Copying it looks ahead.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Words<'a> {
    text: &'a str,
    at: usize,
}

fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b';' | b',')
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    /// The byte just after the last word that was taken.
    pub fn position(self) -> usize {
        self.at
    }

    pub fn peek(mut self) -> Option<Word<'a>> {
        self.next()
    }

    /// Takes the next word if `read` makes something of it.
    pub fn next_if<T>(&mut self, read: impl FnOnce(Word<'a>) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let value = read(ahead.next()?)?;
        *self = ahead;
        Some(value)
    }

    /// Takes the next word and reads it as `wanted`. A word that will not do is left in place.
    pub fn expect<T>(
        &mut self,
        wanted: &str,
        read: impl FnOnce(Word<'a>) -> Option<T>,
    ) -> Result<T, Fault> {
        self.next_if(read).ok_or_else(|| self.expected(wanted))
    }

    /// The fault of finding the next word instead of `wanted`.
    pub fn expected(self, wanted: &str) -> Fault {
        match self.peek() {
            Some(word) => word.fault(format!("expected {wanted}, found {}", word.quoted())),
            None => Fault::new(self.at..self.at, format!("expected {wanted}, but the file ends")),
        }
    }

    /// Takes what is left of the line, without the blanks that lead it.
    pub fn rest_of_line(&mut self) -> Word<'a> {
        let line = self.text[self.at..].split('\n').next().unwrap_or_default();
        let text = line.trim_start_matches([' ', '\t', ';', ',']);
        self.at += line.len();
        Word { text, start: self.at - text.len() }
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = Word<'a>;

    fn next(&mut self) -> Option<Word<'a>> {
        let rest = &self.text.as_bytes()[self.at..];
        let lead = rest.iter().position(|&byte| !is_separator(byte))?;
        let length = rest[lead..].iter().take_while(|&&byte| !is_separator(byte)).count();
        let start = self.at + lead;
        self.at = start + length;
        Some(Word { text: &self.text[start..self.at], start })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn words_are_parted_by_blanks_commas_and_semicolons() {
        let words: Vec<_> = Words::new(" Ka1,Qb2;\th#2.5\n").map(|word| word.text).collect();
        assert_eq!(words, ["Ka1", "Qb2", "h#2.5"]);
    }

    #[test]
    fn the_rest_of_a_line_stops_at_its_end() {
        let mut words = Words::new("author  A, B \nauthor\nnext");
        words.next();
        assert_eq!(words.rest_of_line().text, "A, B ");
        words.next();
        assert_eq!(words.rest_of_line().text, "");
        assert_eq!(words.next().unwrap().text, "next");
    }
}
