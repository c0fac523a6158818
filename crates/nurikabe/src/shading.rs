use std::fmt;

use fairyland_grid::{Ground, Size, Square, Terrain};
use fairyland_source::Fault;
use serde::{Serialize, Serializer};

use crate::{Error, Puzzle, read};

/// A partly filled grid: each cell is land, water or open.
///
/// It displays and serialises as rows from the top, of `o`, `~` and `.` for an open cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shading {
    size: Size,
    grounds: Vec<Option<Ground>>,
}

impl Shading {
    /// The shading that has `ground(square)` on each square.
    pub fn from_fn(size: Size, ground: impl FnMut(Square) -> Option<Ground>) -> Self {
        Self { size, grounds: size.squares().map(ground).collect() }
    }

    /// Reads someone's work on `puzzle`, laid out like any grid or as a pzprv3 file.
    ///
    /// `o` and `+` are land, `~` and `#` are water, and a clue may stand for its own cell.
    ///
    /// # Errors
    /// If the text is no such grid, or its size or a clue is not the puzzle's.
    pub fn read(text: &str, puzzle: &Puzzle) -> Result<Self, Fault> {
        read::shading(text, puzzle)
    }

    /// Reads a puzzle together with the marks, if any, that stand among its clues.
    ///
    /// # Errors
    /// If the text is no puzzle, even with marks allowed.
    pub fn read_with_clues(text: &str) -> Result<(Puzzle, Self), Fault> {
        read::both(text)
    }

    /// The grid before any work: only the clues' cells are filled.
    pub(crate) fn of_clues(puzzle: &Puzzle) -> Self {
        Self::from_fn(puzzle.size(), |square| puzzle.clue(square).map(|_| Ground::Land))
    }

    /// The size of the grid.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The ground of a square, or `None` if it is open or off the grid.
    pub fn ground(&self, square: Square) -> Option<Ground> {
        self.size.contains(square).then(|| self.grounds[self.size.index(square)]).flatten()
    }

    /// Whether no cell is open.
    pub fn is_full(&self) -> bool {
        self.grounds.iter().all(Option::is_some)
    }

    pub(crate) fn fits(&self, puzzle: &Puzzle) -> Result<(), Error> {
        let (puzzle, shading) = (puzzle.size(), self.size);
        if puzzle == shading { Ok(()) } else { Err(Error::Mismatch { puzzle, shading }) }
    }

    fn rows(&self) -> impl Iterator<Item = String> {
        let symbol = |ground: &Option<Ground>| match ground {
            Some(Ground::Land) => 'o',
            Some(Ground::Water) => '~',
            None => '.',
        };
        let rows = self.grounds.chunks(self.size.width().into()).rev();
        rows.map(move |row| row.iter().map(symbol).collect())
    }
}

impl From<&Terrain> for Shading {
    fn from(terrain: &Terrain) -> Self {
        Self::from_fn(terrain.size(), |square| terrain.ground(square))
    }
}

impl fmt::Display for Shading {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.rows().collect::<Vec<_>>().join("\n"))
    }
}

impl Serialize for Shading {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}
