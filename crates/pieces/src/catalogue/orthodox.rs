//! The six pieces of ordinary chess, in the order that `Piece` names them.

use super::{Entry, Role, piece};

pub(crate) static PIECES: [Entry; 6] = [
    piece(
        "king",
        ["K", "K", "R"],
        "leap(0,1) | leap(1,1)",
        "Steps one square in any direction, and is royal.",
    )
    .role(Role::King),
    piece("queen", ["Q", "D", "D"], "rook | bishop", "Slides along a rank, a file or a diagonal."),
    piece("rook", ["R", "T", "T"], "leap(0,1) (empty again)*", "Slides along a rank or a file."),
    piece("bishop", ["B", "L", "F"], "leap(1,1) (empty again)*", "Slides along a diagonal."),
    piece("knight", ["S", "S", "C"], "leap(1,2)", "Leaps two squares one way and one across."),
    piece(
        "pawn",
        ["P", "B", "P"],
        "!rank(1) (step(0,1) move | step(1,1) (capture | en-passant)) | rank(2) step(0,1) empty \
         mark again move",
        "Steps forward, twice from its second rank, and captures one step diagonally forward.",
    )
    .role(Role::Pawn),
];
