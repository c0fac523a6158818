use std::fmt;
use std::ops::Not;

use serde::{Serialize, Serializer};

use crate::{Error, Size, Square};

/// What a square is made of. `!ground` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ground {
    /// Part of an island, written `o`.
    Land,
    /// Part of the sea, written `~`.
    Water,
}

impl Not for Ground {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Land => Self::Water,
            Self::Water => Self::Land,
        }
    }
}

impl fmt::Display for Ground {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Land => "land",
            Self::Water => "water",
        })
    }
}

/// Land or water for every square of a grid. It serialises as its [`rows`](Self::rows).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Terrain {
    size: Size,
    grounds: Vec<Ground>,
}

impl Terrain {
    /// The terrain that has `ground(square)` on each square.
    pub fn from_fn(size: Size, ground: impl FnMut(Square) -> Ground) -> Self {
        Self { size, grounds: size.squares().map(ground).collect() }
    }

    /// Reads rows of `o` and `~`, top rank first. Spaces are passed over.
    ///
    /// # Errors
    /// If there is another character, or the rows do not make a grid of a valid [`Size`].
    pub fn from_rows<R: AsRef<str>>(rows: impl IntoIterator<Item = R>) -> Result<Self, Error> {
        let ground = |character| match character {
            'o' | 'O' => Ok(Ground::Land),
            '~' => Ok(Ground::Water),
            other => Err(Error::Ground(other)),
        };
        let rows: Vec<Vec<Ground>> = rows
            .into_iter()
            .map(|row| row.as_ref().chars().filter(|c| !c.is_whitespace()).map(ground).collect())
            .collect::<Result<_, _>>()?;
        let size = Size::new(rows.first().map_or(0, Vec::len), rows.len())?;
        match rows.iter().position(|row| row.len() != rows[0].len()) {
            Some(row) => Err(Error::Ragged(row)),
            None => Ok(Self { size, grounds: rows.into_iter().rev().flatten().collect() }),
        }
    }

    /// The size of the grid.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The ground of a square, or `None` off the grid.
    pub fn ground(&self, square: Square) -> Option<Ground> {
        self.size.contains(square).then(|| self.grounds[self.size.index(square)])
    }

    /// Rows of `o` and `~`, top rank first.
    pub fn rows(&self) -> Vec<String> {
        let symbol = |ground: &Ground| if *ground == Ground::Land { 'o' } else { '~' };
        let rows = self.grounds.chunks(self.size.width().into()).rev();
        rows.map(|row| row.iter().map(symbol).collect()).collect()
    }
}

impl fmt::Display for Terrain {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.rows().join("\n"))
    }
}

impl Serialize for Terrain {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.rows().serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn rows_run_from_the_top() {
        let terrain = Terrain::from_rows(["o ~", "~~"]).unwrap();
        assert_eq!(terrain.ground(Square::new(0, 1)), Some(Ground::Land));
        assert_eq!(terrain.rows(), ["o~", "~~"]);
        assert_eq!(Terrain::from_rows(["oo", "o"]), Err(Error::Ragged(1)));
        assert_eq!(Terrain::from_rows(["ox"]), Err(Error::Ground('x')));
    }
}
