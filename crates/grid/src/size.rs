use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::{Error, Square};

/// The most files or ranks of any grid.
pub const LONGEST_GRID_SIDE: usize = 100;

/// The width and height of a grid, from 1x1 to 100x100.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    /// Eight by eight.
    pub const CHESS: Self = Self { width: 8, height: 8 };

    /// The size with this many files and ranks.
    ///
    /// # Errors
    /// If either is 0 or over 100.
    pub fn new(width: usize, height: usize) -> Result<Self, Error> {
        if [width, height].iter().all(|side| (1..=LONGEST_GRID_SIDE).contains(side)) {
            Ok(Self { width: width as u8, height: height as u8 })
        } else {
            Err(Error::Size(format!("{width}x{height}")))
        }
    }

    /// The number of files.
    pub const fn width(self) -> u8 {
        self.width
    }

    /// The number of ranks.
    pub const fn height(self) -> u8 {
        self.height
    }

    /// The number of squares.
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Whether the square is on the grid.
    pub const fn contains(self, square: Square) -> bool {
        square.file() < self.width && square.rank() < self.height
    }

    /// Every square, rank by rank from `a1`.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        (0..self.height).flat_map(move |rank| (0..self.width).map(move |f| Square::new(f, rank)))
    }

    /// The place of a square of this grid in [`squares`](Self::squares).
    pub const fn index(self, square: Square) -> usize {
        square.rank() as usize * self.width as usize + square.file() as usize
    }

    /// The square with this [`index`](Self::index).
    pub const fn square(self, index: usize) -> Square {
        Square::new((index % self.width as usize) as u8, (index / self.width as usize) as u8)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.split_once(['x', 'X', '×'])
            .and_then(|(width, height)| Self::new(width.parse().ok()?, height.parse().ok()?).ok())
            .ok_or_else(|| Error::Size(text.to_owned()))
    }
}
