use std::fmt;

use fairyland_grid::{Ground, Square};
use serde::{Serialize, Serializer};

/// How hard a step is, or a puzzle by its hardest step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Difficulty {
    /// The rules, applied to one spot at a time.
    Easy,
    /// Looking ahead at how an island or the sea can grow.
    Medium,
    /// Supposing, and finding a contradiction within a few deductions.
    Hard,
    /// Long suppositions, or search.
    Expert,
}

impl fmt::Display for Difficulty {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        })
    }
}

/// A named deduction. It displays and serialises as a name such as `complete-island`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// An island that has reached its number is surrounded by water.
    CompleteIsland,
    /// A cell that touches two numbered islands is water.
    BetweenIslands,
    /// Land that must grow, and has one open neighbour, takes it.
    IslandExit,
    /// The fourth cell of a 2x2 block with three of water is land.
    NoPool,
    /// Water that must join the rest, and has one open neighbour, takes it.
    SeaExit,
    /// A cell that no island can reach is water.
    Unreachable,
    /// A cell that an island cannot take, but is bound to touch, is water.
    Flank,
    /// A cell without which an island would lack room is land.
    Bottleneck,
    /// A cell on the only route from unnumbered land to a clue is land.
    OnlyRoute,
    /// A cell on the only route by which an island can break up a 2x2 block is land.
    PoolRoute,
    /// A cell on every route between two parts of the sea is water.
    SeaBridge,
    /// Supposing the opposite leads to a contradiction within eight deductions.
    WhatIf,
    /// Supposing the opposite leads to a contradiction, but only after more than eight.
    LongWhatIf,
    /// An exhaustive search finds no solution with the opposite.
    Search,
}

impl Technique {
    fn facts(self) -> (&'static str, Difficulty) {
        match self {
            Self::CompleteIsland => ("complete-island", Difficulty::Easy),
            Self::BetweenIslands => ("between-islands", Difficulty::Easy),
            Self::IslandExit => ("island-exit", Difficulty::Easy),
            Self::NoPool => ("no-pool", Difficulty::Easy),
            Self::SeaExit => ("sea-exit", Difficulty::Easy),
            Self::Unreachable => ("unreachable", Difficulty::Easy),
            Self::Flank => ("flank", Difficulty::Medium),
            Self::Bottleneck => ("bottleneck", Difficulty::Medium),
            Self::OnlyRoute => ("only-route", Difficulty::Medium),
            Self::PoolRoute => ("pool-route", Difficulty::Medium),
            Self::SeaBridge => ("sea-bridge", Difficulty::Medium),
            Self::WhatIf => ("what-if", Difficulty::Hard),
            Self::LongWhatIf => ("long-what-if", Difficulty::Expert),
            Self::Search => ("search", Difficulty::Expert),
        }
    }

    /// How hard it is to spot.
    pub fn difficulty(self) -> Difficulty {
        self.facts().1
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.facts().0)
    }
}

impl Serialize for Technique {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// One deduction: some open cells, their ground, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The kind of argument.
    pub technique: Technique,
    /// What the cells are.
    pub ground: Ground,
    /// The cells that it fills.
    pub cells: Vec<Square>,
    /// The cells that the argument is about, for a picture to highlight.
    pub evidence: Vec<Square>,
    /// The argument in words.
    pub sentence: String,
    /// For a what-if, the steps from the false supposition to the contradiction.
    ///
    /// They hold only under that supposition, and fill no cell of the real grid.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub consequences: Vec<Step>,
}
