use std::fmt;

use fairyland_pieces::Side;

use crate::Colour;

/// The most kinds of piece in one problem.
pub const MOST_KINDS: usize = 64;
pub(crate) const MOST_FLAGS: usize = 8;
pub(crate) const MOST_IDENTITIES: usize = 127;

const OWNERS: u32 = 6;
const FLAGS: u32 = 8;
const IDENTITY: u32 = 16;

/// A piece, by its number among those of one problem.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(pub(crate) u8);

impl Kind {
    /// Its number, which is below [`MOST_KINDS`].
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % MOST_KINDS
    }
}

/// A bit of a [`PackedUnit`], which one problem has given to an attribute or a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flag(u32);

impl Flag {
    /// That of every royal unit, kings included.
    pub const ROYAL: Self = Self::numbered(0);

    /// Too many flags are refused when the rules are finished.
    pub(crate) const fn numbered(number: usize) -> Self {
        Self(1 << (FLAGS as usize + number % MOST_FLAGS))
    }
}

/// A unit as the board holds it: kind, owners, flags and perhaps an identity.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct PackedUnit(u32);

impl PackedUnit {
    /// What an empty square holds.
    pub const NONE: Self = Self(0);
    /// How many of its low [`bits`](Self::bits) are in use. A slot has room for a square and a side too.
    pub const BITS: u32 = 23;

    /// A unit without flags or identity.
    #[inline]
    pub fn new(kind: Kind, colour: Colour) -> Self {
        Self(u32::from(kind.0)).with_colour(colour)
    }

    /// For keeping a unit in a condition's memory. Only [`NONE`](Self::NONE) is 0.
    #[inline(always)]
    pub fn bits(self) -> u32 {
        self.0
    }

    /// The unit in the low [`BITS`](Self::BITS) of a word.
    #[inline]
    pub fn from_bits(word: u32) -> Self {
        Self(word & ((1 << Self::BITS) - 1))
    }

    /// Its kind.
    #[inline(always)]
    pub fn kind(self) -> Kind {
        Kind(self.0 as u8 & 63)
    }

    /// 1 for white, 2 for black and 3 for neutral.
    #[inline(always)]
    pub(crate) fn owners(self) -> usize {
        (self.0 >> OWNERS & 3) as usize
    }

    /// Its colour.
    #[inline]
    pub fn colour(self) -> Colour {
        [Colour::Neutral, Colour::White, Colour::Black, Colour::Neutral][self.owners()]
    }

    /// Whether `side` may move it.
    #[inline]
    pub fn belongs_to(self, side: Side) -> bool {
        self.owners() & (side as usize + 1) != 0
    }

    /// The side for which it acts when `player` moves it: its owner, or `player` if it is neutral.
    #[inline]
    pub fn acts_for(self, player: Side) -> Side {
        if self.owners() == (!player) as usize + 1 { !player } else { player }
    }

    /// Whether it has this flag.
    #[inline(always)]
    pub fn has(self, flag: Flag) -> bool {
        self.0 & flag.0 != 0
    }

    /// Whether it is a king, or another royal unit.
    #[inline(always)]
    pub fn is_royal(self) -> bool {
        self.has(Flag::ROYAL)
    }

    /// The same unit with a flag.
    #[inline]
    #[must_use]
    pub fn with(self, flag: Flag) -> Self {
        Self(self.0 | flag.0)
    }

    /// The same unit without a flag.
    #[inline]
    #[must_use]
    pub fn without(self, flag: Flag) -> Self {
        Self(self.0 & !flag.0)
    }

    /// The same unit as another kind.
    #[inline]
    #[must_use]
    pub fn with_kind(self, kind: Kind) -> Self {
        Self(self.0 & !63 | u32::from(kind.0))
    }

    /// The same unit in another colour.
    #[inline]
    #[must_use]
    pub fn with_colour(self, colour: Colour) -> Self {
        Self(self.0 & !(3 << OWNERS) | (colour as u32 + 1) << OWNERS)
    }

    /// Its number among the diagram's units, from 1. It is 0 for a unit that a rule has made, and
    /// for all unless [`Builder::identify_units`](crate::Builder::identify_units) was called.
    #[inline]
    pub fn identity(self) -> usize {
        (self.0 >> IDENTITY) as usize
    }

    /// The same unit under another identity.
    #[inline]
    #[must_use]
    pub fn with_identity(self, identity: usize) -> Self {
        Self::from_bits(self.0 & ((1 << IDENTITY) - 1) | (identity as u32) << IDENTITY)
    }
}

impl fmt::Debug for PackedUnit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "PackedUnit({:#x})", self.0)
    }
}
