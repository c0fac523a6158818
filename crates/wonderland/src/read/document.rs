//! TOML values that know where they stand, and complain in the words of a puzzle file.

use std::ops::Range;

use fairyland_source::Fault;
use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// TOML takes far more memory than its text, so this is lower than the limit on other files.
const MOST_BYTES: usize = 1 << 20;

pub(super) struct Document<'a> {
    text: &'a str,
    root: Spanned<DeValue<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    text: &'a str,
    /// The key that holds this value, or the list that it is in.
    pub key: Text<'a>,
    value: &'a Spanned<DeValue<'a>>,
}

/// A string or a part of one.
#[derive(Clone, Copy)]
pub(super) struct Text<'a> {
    pub text: &'a str,
    start: usize,
    end: usize,
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Fault> {
        if text.len() > MOST_BYTES {
            return Err(Fault::unplaced("the file is over the limit of 1 MB for TOML"));
        }
        let table = DeTable::parse(text).map_err(|error| broken(text, &error))?;
        Ok(Self { text, root: Spanned::new(0..0, DeValue::Table(table.into_inner())) })
    }

    pub fn root(&self) -> Value<'_> {
        Value { text: self.text, key: Text { text: "", start: 0, end: 0 }, value: &self.root }
    }
}

fn broken(text: &str, error: &toml::de::Error) -> Fault {
    let span = error.span().unwrap_or(0..0);
    let line = text.get(span.start..).and_then(|rest| rest.lines().next());
    let fault = Fault::new(span, format!("this is not valid TOML: {}", error.message()));
    match line {
        Some(line) if line.contains(['“', '”', '„', '‘', '’']) => {
            fault.with_hint("TOML takes straight quotes (\"), not curly ones")
        }
        _ => fault,
    }
}

impl<'a> Value<'a> {
    pub fn span(self) -> Range<usize> {
        self.value.span()
    }

    pub fn fault(self, cause: impl Into<String>) -> Fault {
        Fault::new(self.span(), cause)
    }

    fn expected(self, what: &str) -> Fault {
        let found = self.value.get_ref().type_str();
        self.fault(format!("expected {what} in `{}`, not this {found}", self.key.excerpt()))
    }

    /// The values of a table, in the file's order.
    pub fn entries(self) -> Result<Vec<Self>, Fault> {
        let DeValue::Table(table) = self.value.get_ref() else {
            return Err(self.expected("a table"));
        };
        let entry = |(key, value): (&'a Spanned<std::borrow::Cow<'a, str>>, _)| Self {
            key: Text::within(self.text, key.span(), key.get_ref()),
            value,
            ..self
        };
        let mut entries: Vec<Self> = table.iter().map(entry).collect();
        entries.sort_by_key(|entry| entry.key.start);
        Ok(entries)
    }

    /// The value of each of `keys`, in any letter case, in a table that may have no others.
    pub fn fields<const N: usize>(self, keys: [&str; N]) -> Result<[Option<Self>; N], Fault> {
        let mut fields = [None; N];
        for entry in self.entries()? {
            let (key, typed) = (entry.key, entry.key.text);
            let Some(index) = keys.iter().position(|key| key.eq_ignore_ascii_case(typed)) else {
                let fault = key.fault(format!("unknown key `{}`", key.excerpt()));
                let all = format!("the keys here are {}", keys.join(", "));
                return Err(fault.with_hint(all).suggest(typed, keys));
            };
            if fields[index].replace(entry).is_some() {
                return Err(key.fault(format!("`{}` is given twice", keys[index])));
            }
        }
        Ok(fields)
    }

    pub fn list(self, what: &str) -> Result<Vec<Self>, Fault> {
        match self.value.get_ref() {
            DeValue::Array(items) => Ok(items.iter().map(|value| Self { value, ..self }).collect()),
            _ => Err(self.expected(what)),
        }
    }

    pub fn string(self) -> Result<Text<'a>, Fault> {
        match self.value.get_ref() {
            DeValue::String(text) => Ok(Text::within(self.text, self.value.span(), text)),
            _ => Err(self.expected("text in quotes")),
        }
    }

    pub fn strings(self) -> Result<Vec<Text<'a>>, Fault> {
        self.list("a list such as [\"...\"]")?.into_iter().map(Self::string).collect()
    }

    pub fn deserialise<T: DeserializeOwned>(self) -> Result<T, Fault> {
        T::deserialize(self.value.clone().into_deserializer())
            .map_err(|error| Fault::new(error.span().unwrap_or(self.value.span()), error.message()))
    }
}

impl<'a> Text<'a> {
    /// The string `text`, which `span` of the file spells with its quotes and escapes.
    fn within(file: &str, span: Range<usize>, text: &'a str) -> Self {
        let inner = file.get(span.clone()).and_then(|spelt| spelt.rfind(text));
        let span = inner.map_or(span.clone(), |at| span.start + at..span.start + at + text.len());
        Self { text, start: span.start, end: span.end }
    }

    /// Where these bytes of the text are in the file; with escapes, that is the whole string.
    fn span(self, part: Range<usize>) -> Range<usize> {
        if self.end - self.start == self.text.len() {
            self.start + part.start..self.start + part.end
        } else {
            self.start..self.end
        }
    }

    fn part(self, part: &'a str) -> Self {
        let at = part.as_ptr().addr() - self.text.as_ptr().addr();
        let Range { start, end } = self.span(at..at + part.len());
        Self { text: part, start, end }
    }

    /// The words between spaces, commas and semicolons.
    pub fn words(self) -> impl Iterator<Item = Self> {
        let words = self.text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';'));
        words.filter(|word| !word.is_empty()).map(move |word| self.part(word))
    }

    pub fn filled_lines(self) -> impl Iterator<Item = Self> {
        let lines = self.text.lines().map(str::trim).filter(|line| !line.is_empty());
        lines.map(move |line| self.part(line))
    }

    /// Enough of the text to quote in a message.
    pub fn excerpt(self) -> String {
        self.text.chars().take(64).collect()
    }

    pub fn whole(self) -> Range<usize> {
        self.start..self.end
    }

    /// The stretch from `first` to `last`, which are parts of this text in that order.
    pub fn between(self, first: Self, last: Self) -> Self {
        let at = |part: Self| part.text.as_ptr().addr() - self.text.as_ptr().addr();
        self.part(&self.text[at(first)..at(last) + last.text.len()])
    }

    pub fn fault(self, cause: impl Into<String>) -> Fault {
        Fault::new(self.whole(), cause)
    }

    /// Moves a fault that another reader found in this text to its place in the file.
    pub fn blame(self, fault: Fault) -> Fault {
        let span = self.span(fault.span().unwrap_or(0..self.text.len()));
        fault.at(span)
    }
}
