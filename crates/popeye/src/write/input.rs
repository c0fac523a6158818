//! Writing a position as Popeye input.

use std::fmt::Write;

use fairyland_grid::{Offset, Size, Square};
use fairyland_pieces::Language;
use fairyland_rules::Setup;

/// The English commands that set up the board, units and past of a setup that came from a FEN.
pub fn input_for(setup: &Setup) -> String {
    let mut out = String::new();
    if setup.board.size() != Size::CHESS {
        let _ = writeln!(out, "Board {}", setup.board.size());
    }
    for (square, unit) in &setup.units {
        let _ =
            writeln!(out, "pieces {} {}{square}", unit.colour, unit.piece.code(Language::English));
    }
    let joined = |squares: &[Square]| squares.iter().map(Square::to_string).collect::<String>();
    if !setup.no_castling.is_empty() {
        let squares = Vec::from_iter(setup.no_castling.iter().copied());
        let _ = writeln!(out, "option NoCastling {}", joined(&squares));
    }
    if let Some(past) = &setup.en_passant
        && let [passed] = past.passed[..]
        && let Some(start) = setup.board.step(passed, Offset::between(past.arrival, passed))
    {
        let _ = writeln!(out, "option EnPassant {}", joined(&[start, passed, past.arrival]));
    }
    out
}
