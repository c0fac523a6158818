//! Attributes of single units. The rule of each is a module here.

mod magnapromoter;
mod paralysing;
mod royal;
mod uncapturable;

use std::fmt;

use fairyland_grid::internal::SquareSet;
use fairyland_pieces::Language;
use serde::Serialize;

use crate::Error;
use crate::engine::{Builder, Guarantees};

/// A property of one unit that changes the rules for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Attribute {
    /// It is its side's king.
    Royal,
    /// It paralyses what it attacks, and captures nothing.
    Paralysing,
    /// It changes kind after each move.
    Chameleon,
    /// It may promote once, as a pawn does.
    Magnapromoter,
    /// It cannot be captured.
    Uncapturable,
}

struct Entry {
    attribute: Attribute,
    keywords: [&'static str; 3],
    prefixes: [&'static str; 3],
    description: &'static str,
}

/// In the order of [`Attribute`].
static ENTRIES: [Entry; 5] = [
    Entry {
        attribute: Attribute::Royal,
        keywords: ["Royal", "Koeniglich", "Royale"],
        prefixes: ["r", "k", "r"],
        description: "Counts as its side's king for check and mate.",
    },
    Entry {
        attribute: Attribute::Paralysing,
        keywords: ["Paralysing", "Paralysierend", "Paralysante"],
        prefixes: ["p"; 3],
        description: "Neither captures nor checks, but paralyses each enemy unit that it attacks.",
    },
    Entry {
        attribute: Attribute::Chameleon,
        keywords: ["Chameleon", "Chamaeleon", "Cameleon"],
        prefixes: ["c"; 3],
        description: "After each move turns from knight to bishop, rook, queen and knight again.",
    },
    Entry {
        attribute: Attribute::Magnapromoter,
        keywords: ["Magnapromoter"; 3],
        prefixes: ["mp"; 3],
        description: "May promote, once, on reaching its side's promotion rank.",
    },
    Entry {
        attribute: Attribute::Uncapturable,
        keywords: ["Uncapturable", "Unschlagbar", "Imprenable"],
        prefixes: ["u", "u", "i"],
        description: "Cannot be captured.",
    },
];

impl Attribute {
    /// Every attribute.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        ENTRIES.iter().map(|entry| entry.attribute)
    }

    /// The word that gives a unit this attribute.
    pub fn keyword(self, language: Language) -> &'static str {
        ENTRIES[self as usize].keywords[language as usize]
    }

    /// What stands before a piece's code in move notation.
    pub fn prefix(self, language: Language) -> &'static str {
        ENTRIES[self as usize].prefixes[language as usize]
    }

    /// Its rule in a sentence.
    pub fn description(self) -> &'static str {
        ENTRIES[self as usize].description
    }

    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
    }

    /// Adds the attribute's rule, and returns what that preserves.
    pub(crate) fn install<S: SquareSet>(self, rules: &mut Builder<S>) -> Result<Guarantees, Error> {
        match self {
            Self::Royal => Ok(royal::install(rules)),
            Self::Paralysing => Ok(paralysing::install(rules)),
            Self::Chameleon => Ok(crate::conditions::install_chameleons(rules)),
            Self::Magnapromoter => Ok(magnapromoter::install(rules)),
            Self::Uncapturable => Ok(uncapturable::install(rules)),
        }
    }
}

impl fmt::Display for Attribute {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.keyword(Language::English).to_lowercase())
    }
}
