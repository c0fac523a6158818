//! What the Nurikabe commands share: reading a grid and someone's work on it, and drawing them.

use std::path::Path;

use fairyland_grid::{Square, Terrain};
use fairyland_nurikabe::{self as nurikabe, Puzzle, Shading, Verdict};
use fairyland_render::{Diagram, Mark};
use fairyland_source::{Error, Fault, Source};

use crate::failure::{Failure, Result};
use crate::input;
use crate::kind::Kind;
use crate::session::Session;

pub fn puzzle(source: &Source) -> Result<Puzzle, Error> {
    read(source, str::parse)
}

fn read<T>(source: &Source, reader: fn(&str) -> Result<T, Fault>) -> Result<T, Error> {
    if Kind::of(source)? != Kind::Nurikabe {
        return Err(Error::new(source.name(), "this is not a Nurikabe grid"));
    }
    reader(source.text()).map_err(|fault| source.locate(fault))
}

/// Warns of separators that may be to blame for a puzzle with no solution or several.
pub fn question_edges(source: &Source, verdict: Verdict, session: &mut Session) {
    if matches!(verdict, Verdict::None | Verdict::Multiple)
        && let Some(doubt) = nurikabe::internal::blank_edges(source.text())
    {
        session.warn(source.locate(doubt));
    }
}

/// A puzzle's text, the puzzle, and the work on it that is in `grid` or else in that text.
pub fn work(file: &Path, grid: Option<&Path>) -> Result<(Source, Puzzle, Shading)> {
    if file == Path::new("-") && grid == Some(file) {
        return Err(Failure::usage("standard input can be only one of the two files"));
    }
    let source = input::read(file)?;
    let Some(grid) = grid else {
        let (puzzle, shading) = read(&source, Shading::read_with_clues)?;
        return Ok((source, puzzle, shading));
    };
    let (puzzle, grid) = (puzzle(&source)?, input::read(grid)?);
    let shading = Shading::read(grid.text(), &puzzle).map_err(|fault| grid.locate(fault))?;
    Ok((source, puzzle, shading))
}

/// The clues over a shading, with the eye drawn to `focus`.
pub fn diagram(puzzle: &Puzzle, shading: Option<&Shading>, focus: &[Square]) -> Diagram {
    let mut diagram = Diagram::grid(puzzle.size());
    for square in puzzle.size().squares() {
        if let Some(ground) = shading.and_then(|shading| shading.ground(square)) {
            diagram.set_ground(square, ground);
        }
    }
    puzzle.clues().for_each(|(square, clue)| diagram.set_clue(square, clue.to_string()));
    focus.iter().for_each(|&square| diagram.mark(square, Mark::Focus));
    diagram
}

/// The cells where two solutions differ.
pub fn differences(terrains: &[Terrain]) -> Vec<Square> {
    let [one, other] = terrains else { return Vec::new() };
    one.size().squares().filter(|&square| one.ground(square) != other.ground(square)).collect()
}

pub fn names(squares: &[Square]) -> String {
    squares.iter().map(Square::to_string).collect::<Vec<_>>().join(" ")
}
