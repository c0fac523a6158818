//! The pzprv3 file: a signature, the kind of puzzle, rows, columns, and the cells.

use fairyland_grid::internal::LONGEST_GRID_SIDE;
use fairyland_source::Fault;

use super::span::Span;
use super::table::Table;

pub(super) fn is_pzpr(text: &str) -> bool {
    let first = Span::whole(text).filled_lines().next();
    first.and_then(|line| line.text.get(..6)).is_some_and(|s| s.eq_ignore_ascii_case("pzprv3"))
}

pub(super) fn read(text: &str) -> Result<Table<'_>, Fault> {
    let mut lines = Span::whole(text).filled_lines().skip(1);
    let mut next = |what: &str| {
        let cut_short =
            || Fault::new(text.len()..text.len(), format!("the file ends before {what}"));
        lines.next().ok_or_else(cut_short)
    };
    let kind = next("the kind of puzzle")?;
    if !kind.text.eq_ignore_ascii_case("nurikabe") {
        return Err(kind.fault(format!("this is a `{}` puzzle, not a Nurikabe", kind.excerpt())));
    }
    let height = side(next("the number of rows")?)?;
    let width = side(next("the number of columns")?)?;
    let mut rows = Vec::new();
    for _ in 0..height {
        let line = next(&format!("all {height} rows are given"))?;
        let unknown_size = |cell| match cell {
            Span { text: "-", start } => Span { text: "?", start },
            _ => cell,
        };
        let row: Vec<_> = line.words().take(width + 1).map(unknown_size).collect();
        if row.len() != width {
            return Err(line.fault(format!("this row does not have the {width} cells announced")));
        }
        rows.push(row);
    }
    // What follows is the editor's own: metadata and history.
    match lines.next() {
        Some(line) if super::table::is_row(line) => {
            Err(line.fault(format!("there are more than the {height} rows announced")))
        }
        _ => Table::from_rows(rows),
    }
}

/// A number of rows or columns.
pub(super) fn side(span: Span<'_>) -> Result<usize, Fault> {
    span.text.parse().ok().filter(|side| (1..=LONGEST_GRID_SIDE).contains(side)).ok_or_else(|| {
        span.fault(format!("`{}` is not a side from 1 to {LONGEST_GRID_SIDE}", span.excerpt()))
    })
}
