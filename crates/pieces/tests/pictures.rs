//! One snapshot for each piece of the catalogue: its moves and captures on a fixed board.
//!
//! `@` is the piece, `W` and `B` are units, `*` is a move, `X` a capture by landing, and `x` a
//! capture in passing that lands on `+`. Other squares are `.` for land and `~` for water.
//! If the piece does not both move and capture there, the units are shifted along until it does.

use fairyland_grid::{Board, Ground, Square, Terrain};
use fairyland_pieces::{Catalogue, Piece, Side};

const TERRAIN: [&str; 8] = [
    "~~o~~~~o", "o~~~o~~~", "~~o~~~o~", "~o~~~~~~", "~~~~~o~o", "o~~~~~~~", "~~o~o~~o", "o~~~~~o~",
];
const UNITS: &str = "\
    ...B..W.
    B.....B.
    .B.BW.W.
    ..B.B..W
    .W...B..
    B..W.B.B
    .B..W...
    ...B..B.";
const STARTS: [(Side, &str); 4] =
    [(Side::White, "d4"), (Side::White, "g2"), (Side::White, "a1"), (Side::Black, "f7")];

fn panel(piece: &Piece, units: &[char], side: Side, from: Square) -> Vec<String> {
    let board = Board::with_terrain(Terrain::from_rows(TERRAIN).unwrap());
    let letter = |at: Square| units[usize::from((7 - at.rank()) * 8 + at.file())];
    let occupant =
        |at| Side::BOTH.into_iter().find(|side| side.to_string().starts_with(letter(at)));
    let targets = piece.targets(&board, side, from, occupant).unwrap();
    let symbol = |at: Square| match targets.iter().find(|it| it.to == at || it.capture == Some(at))
    {
        _ if at == from => '@',
        Some(target) if target.capture.is_none() => '*',
        Some(target) if target.capture == Some(target.to) => 'X',
        Some(target) if target.to == at => '+',
        Some(_) => 'x',
        None if occupant(at).is_some() => letter(at),
        None if board.ground(at) == Some(Ground::Land) => '.',
        None => '~',
    };
    let row = |rank| (0..8).map(|file| format!("{} ", symbol(Square::new(file, rank)))).collect();
    std::iter::once(format!("{side} on {from}")).chain((0..8).rev().map(row)).collect()
}

fn panels(piece: &Piece, shift: usize) -> String {
    let mut units: Vec<char> = UNITS.split_whitespace().flat_map(str::chars).collect();
    units.rotate_right(shift);
    let panels = STARTS.map(|(side, from)| panel(piece, &units, side, from.parse().unwrap()));
    let line = |row: usize| panels.each_ref().map(|panel| format!("{:19}", panel[row])).concat();
    (0..9).map(|row| line(row).trim_end().to_owned() + "\n").collect()
}

fn picture(piece: &Piece) -> String {
    let is_telling = |panels: &String| panels.contains(['*', '+']) && panels.contains(['X', 'x']);
    let telling = (0..64).map(|shift| panels(piece, shift)).find(is_telling);
    format!("{}\n\n{}", piece.description(), telling.unwrap_or_else(|| panels(piece, 0)))
}

/// `SNAPSHOT=NAME` runs only that one.
#[test]
fn each_piece_moves_as_pictured() {
    let only = std::env::var("SNAPSHOT").ok();
    let mut pieces: Vec<Piece> = Catalogue::new().iter().collect();
    pieces.retain(|piece| only.as_ref().is_none_or(|only| only == piece.name()));
    assert!(!pieces.is_empty(), "there is no piece {only:?}");
    for piece in pieces {
        insta::with_settings!(
            { prepend_module_to_snapshot => false, omit_expression => true },
            { insta::assert_snapshot!(piece.name(), picture(&piece)) }
        );
    }
}
