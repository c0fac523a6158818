use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Error;

/// A square, by file and rank counted from 0: `a1` is at the bottom left.
///
/// Squares sort as `a1`, `a2`, ... `b1`, and serialise as their names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Square {
    file: u8,
    rank: u8,
}

impl Square {
    /// The square on this file and rank.
    pub const fn new(file: u8, rank: u8) -> Self {
        Self { file, rank }
    }

    /// The file, from 0 on the left.
    pub const fn file(self) -> u8 {
        self.file
    }

    /// The rank, from 0 at the bottom.
    pub const fn rank(self) -> u8 {
        self.rank
    }

    /// Whether the square has the colour of `a1`.
    pub const fn is_dark(self) -> bool {
        (self.file ^ self.rank) & 1 == 0
    }
}

/// Files after `z` are named as in a spreadsheet: `aa`, `ab` and so on.
impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.file >= 26 {
            write!(out, "{}", char::from(b'a' + self.file / 26 - 1))?;
        }
        write!(out, "{}{}", char::from(b'a' + self.file % 26), u16::from(self.rank) + 1)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let digits = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let letter = |byte: u8| byte.to_ascii_lowercase() - b'a';
        let file = match text.as_bytes()[..text.len() - digits.len()] {
            [only] => Some(letter(only)),
            [first, second] if letter(first) < 8 => Some((letter(first) + 1) * 26 + letter(second)),
            _ => None,
        };
        let rank = digits.parse::<u8>().ok().filter(|_| !digits.starts_with(['0', '+']));
        match (file, rank) {
            (Some(file), Some(rank)) => Ok(Self::new(file, rank - 1)),
            _ => Err(Error::Square(text.to_owned())),
        }
    }
}

impl From<Square> for String {
    fn from(square: Square) -> Self {
        square.to_string()
    }
}

impl TryFrom<String> for Square {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn names_round_trip() {
        for (name, file, rank) in [("a1", 0, 0), ("p16", 15, 15), ("ab100", 27, 99)] {
            assert_eq!(name.parse(), Ok(Square::new(file, rank)));
            assert_eq!(Square::new(file, rank).to_string(), name);
        }
        for name in ["", "a", "4", "a0", "a+1", "é4", "zz1", "a1b"] {
            assert_eq!(name.parse::<Square>(), Err(Error::Square(name.into())));
        }
    }
}
