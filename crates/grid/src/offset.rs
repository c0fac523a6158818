use std::ops::{Add, Mul, Neg};

use crate::Square;

/// A vector between squares: files to the right and ranks up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Offset {
    /// Files to the right.
    pub files: i16,
    /// Ranks up.
    pub ranks: i16,
}

impl Offset {
    /// The offset of this many files and ranks.
    pub const fn new(files: i16, ranks: i16) -> Self {
        Self { files, ranks }
    }

    /// The offset that leads from one square to another on a flat board.
    pub const fn between(from: Square, to: Square) -> Self {
        Self::new(to.file() as i16 - from.file() as i16, to.rank() as i16 - from.rank() as i16)
    }

    /// The square of its length, from centre to centre.
    pub const fn length_squared(self) -> i32 {
        (self.files as i32).pow(2) + (self.ranks as i32).pow(2)
    }
}

impl Add for Offset {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.files + other.files, self.ranks + other.ranks)
    }
}

impl Neg for Offset {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.files, -self.ranks)
    }
}

impl Mul<i16> for Offset {
    type Output = Self;

    fn mul(self, times: i16) -> Self {
        Self::new(self.files * times, self.ranks * times)
    }
}
