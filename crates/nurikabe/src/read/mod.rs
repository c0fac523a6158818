//! The written forms of a puzzle, and of someone's work on it.

mod pzpr;
mod span;
mod table;
pub(crate) mod url;

use fairyland_grid::Ground;
use fairyland_source::Fault;

use self::span::Span;
use self::table::Table;
use crate::puzzle::LARGEST_CLUE;
use crate::{Clue, Puzzle, Shading};

/// How far into a text [`resembles`] looks, in lines that are not blank.
const OPENING_LINES: usize = 12;

/// What one written cell stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Symbol {
    Empty,
    Clue(Clue),
    Mark(Ground),
}

impl Symbol {
    fn of(text: &str) -> Option<Self> {
        Some(match text {
            "" | "." | "_" | "-" | "·" | "–" | "．" | "・" => Self::Empty,
            "?" | "？" => Self::Clue(Clue::Unknown),
            "o" | "O" | "+" => Self::Mark(Ground::Land),
            "~" | "#" => Self::Mark(Ground::Water),
            _ => match number(text)? {
                0 => Self::Empty,
                size => {
                    Self::Clue(Clue::Size(size.try_into().ok().filter(|&n| n <= LARGEST_CLUE)?))
                }
            },
        })
    }
}

/// Spreadsheets may write `3.0`, and East Asian keyboards `３`. A huge number saturates.
fn number(text: &str) -> Option<u32> {
    let digit =
        |c: char| c.to_digit(10).or(u32::from(c).checked_sub('０'.into()).filter(|d| *d < 10));
    let digits =
        Some(text.strip_suffix(".0").unwrap_or(text)).filter(|digits| !digits.is_empty())?;
    digits.chars().try_fold(0_u32, |sum, c| Some(sum.saturating_mul(10).saturating_add(digit(c)?)))
}

fn is_number(text: &str) -> bool {
    number(text).is_some()
}

fn bad_cell(cell: Span<'_>, hint: &str) -> Fault {
    if is_number(cell.text) {
        cell.fault(format!("this number is over the limit of {}", LARGEST_CLUE))
    } else {
        cell.fault(format!("`{}` is not a cell", cell.excerpt())).with_hint(hint)
    }
}

/// Whether `text` seems meant as a Nurikabe, even a faulty one. Only its start is looked at.
pub fn resembles(text: &str) -> bool {
    let opening = || Span::whole(text).filled_lines().take(OPENING_LINES);
    // A Wonderland file holds grids too, but only after a key or a table.
    let is_toml = |line: &Span<'_>| {
        let key = line.text.split_once('=').map(|(key, _)| key.trim());
        line.text.starts_with("[[") || key.is_some_and(|key| key != "sep" && !key.contains('?'))
    };
    let rows = opening().filter(|line| table::is_row(*line)).count();
    let mut lines = opening().take_while(|line| !is_toml(line));
    pzpr::is_pzpr(text)
        || lines.any(|line| url::is_url(line.text))
        || (rows > 0 && 3 * rows >= opening().count() && !opening().any(|line| is_toml(&line)))
}

/// A warning, if the grid in `text` has an outer row or column of nothing but separators. Those
/// may be strays, which is worth saying when the puzzle has no solution or several.
pub fn blank_edges(text: &str) -> Option<Fault> {
    let table = table(text).ok()?;
    let edges = table.blank_edges();
    let &(_, cell) = edges.first()?;
    let names: Vec<&str> = edges.iter().map(|&(name, _)| name).collect();
    let (names, size) = (names.join(" and the "), table.size());
    let cause = format!("the grid is read as {size}, with only separators in the {names}");
    Some(cell.fault(cause).with_hint("every field is a cell, so remove any stray separators"))
}

pub(crate) fn puzzle(text: &str) -> Result<Puzzle, Fault> {
    // Only a pzprv3 file is meant to hold a player's marks. Elsewhere they may be slips.
    clues(text, pzpr::is_pzpr(text))
}

pub(crate) fn both(text: &str) -> Result<(Puzzle, Shading), Fault> {
    let puzzle = clues(text, true)?;
    let is_url = url::find(text)?.is_some();
    let shading = if is_url { Shading::of_clues(&puzzle) } else { shading(text, &puzzle)? };
    Ok((puzzle, shading))
}

fn table(text: &str) -> Result<Table<'_>, Fault> {
    if pzpr::is_pzpr(text) { pzpr::read(text) } else { Table::read(text) }
}

fn clues(text: &str, has_marks: bool) -> Result<Puzzle, Fault> {
    const HINT: &str = "a cell is a number, `?` for an island of unknown size, or `.` if empty";
    if let Some(line) = url::find(text)? {
        return url::read(line);
    }
    let table = table(text)?;
    let clues = table.try_map(|_, cell| match Symbol::of(cell.text) {
        Some(Symbol::Empty) => Ok(None),
        Some(Symbol::Clue(clue)) => Ok(Some(clue)),
        Some(Symbol::Mark(_)) if has_marks => Ok(None),
        _ => Err(bad_cell(cell, HINT)),
    })?;
    Ok(Puzzle::from_fn(table.size(), |square| clues[table.size().index(square)]))
}

pub(crate) fn shading(text: &str, puzzle: &Puzzle) -> Result<Shading, Fault> {
    const HINT: &str = "land is `o` or `+`, water is `~` or `#`, and an open cell is `.`";
    let table = table(text)?;
    let size = table.size();
    if size != puzzle.size() {
        let cause = format!("this grid is {size}, but the puzzle is {}", puzzle.size());
        return Err(table.first().fault(cause));
    }
    let grounds = table.try_map(|square, cell| match Symbol::of(cell.text) {
        Some(Symbol::Empty) => Ok(puzzle.clue(square).map(|_| Ground::Land)),
        Some(Symbol::Mark(ground)) => Ok(Some(ground)),
        Some(Symbol::Clue(clue)) if puzzle.clue(square) == Some(clue) => Ok(Some(Ground::Land)),
        Some(Symbol::Clue(clue)) => Err(cell.fault(format!("the puzzle has no {clue} here"))),
        None => Err(bad_cell(cell, HINT)),
    })?;
    Ok(Shading::from_fn(size, |square| grounds[size.index(square)]))
}
