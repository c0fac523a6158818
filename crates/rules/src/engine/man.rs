use std::fmt;

use fairyland_pieces::Side;

use crate::{Attribute, Colour};

/// The most kinds of piece in one problem.
pub const MOST_KINDS: usize = 64;

/// A piece, by its number among those of one problem.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(pub(super) u8);

impl Kind {
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % MOST_KINDS
    }
}

/// A unit in sixteen bits: kind, a bit for each side that owns it, and attributes.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Man(u16);

impl Man {
    /// What an empty square holds.
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn new(kind: Kind, colour: Colour) -> Self {
        Self(u16::from(kind.0) | (colour as u16 + 1) << 6)
    }

    /// For keeping a unit in a condition's memory. Only [`NONE`](Self::NONE) is 0.
    #[inline(always)]
    pub fn bits(self) -> u16 {
        self.0
    }

    #[inline]
    pub fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    #[inline(always)]
    pub fn kind(self) -> Kind {
        Kind(self.0 as u8 & 63)
    }

    /// 1 for white, 2 for black and 3 for neutral.
    #[inline(always)]
    pub(super) fn owners(self) -> usize {
        usize::from(self.0 >> 6 & 3)
    }

    #[inline]
    pub fn colour(self) -> Colour {
        [Colour::Neutral, Colour::White, Colour::Black, Colour::Neutral][self.owners()]
    }

    #[inline]
    pub fn belongs_to(self, side: Side) -> bool {
        self.owners() & (side as usize + 1) != 0
    }

    #[inline(always)]
    pub fn has(self, attribute: Attribute) -> bool {
        self.attributes() & attribute.bit() != 0
    }

    /// Kings too carry the attribute here.
    #[inline(always)]
    pub fn is_royal(self) -> bool {
        self.has(Attribute::Royal)
    }

    #[inline(always)]
    pub(super) fn attributes(self) -> u8 {
        (self.0 >> 8) as u8
    }

    #[inline]
    pub(super) fn with_attributes(self, attributes: u8) -> Self {
        Self(self.0 & 0xFF | u16::from(attributes) << 8)
    }

    #[inline]
    pub fn with(self, attribute: Attribute) -> Self {
        self.with_attributes(self.attributes() | attribute.bit())
    }

    #[inline]
    pub fn without(self, attribute: Attribute) -> Self {
        self.with_attributes(self.attributes() & !attribute.bit())
    }

    #[inline]
    pub fn with_kind(self, kind: Kind) -> Self {
        Self(self.0 & !63 | u16::from(kind.0))
    }

    #[inline]
    pub fn with_colour(self, colour: Colour) -> Self {
        Self::new(self.kind(), colour).with_attributes(self.attributes())
    }
}

impl fmt::Debug for Man {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Man({:#x})", self.0)
    }
}
