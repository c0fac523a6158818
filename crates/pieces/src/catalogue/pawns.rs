//! Relatives of the pawn.

use super::{Entry, Role, piece};

pub(super) static PIECES: &[Entry] = &[
    piece(
        "berolina-pawn",
        ["BP", "BB", "PB"],
        "!rank(1) (step(1,1) move | step(0,1) (capture | en-passant)) | rank(2) step(1,1) empty \
         mark again move",
        "A pawn that steps diagonally and captures straight forward.",
    )
    .role(Role::Pawn),
    piece(
        "super-pawn",
        ["SP", "SB", "SP"],
        "step(0,1) (empty again)* move | step(1,1) (empty again)* capture",
        "Slides straight forward, and captures as a bishop forward. It knows no en passant.",
    )
    .role(Role::Pawn),
    piece(
        "chinese-pawn",
        ["CP", "CB", "PC"],
        "step(0,1) | !own-half step(1,0)",
        "Moves and captures one step forward, and in the opponent's half also sideways. It \
         never promotes.",
    ),
    piece(
        "dragon",
        ["DR", "DR", "DR"],
        "knight | !rank(1) (step(0,1) move | step(1,1) (capture | en-passant)) | rank(2) \
         step(0,1) empty again move",
        "A knight and a pawn in one. It never promotes, and cannot be captured en passant.",
    ),
    piece(
        "berolina-super-pawn",
        ["BS", "BS", "BS"],
        "step(1,1) (empty again)* move | step(0,1) (empty again)* capture",
        "Slides diagonally forward, and captures as a rook forward. It knows no en passant.",
    )
    .role(Role::Pawn),
    piece(
        "reverse-pawn",
        ["PP", "RB", "PV"],
        "!rank(-1) (step(0,-1) move | step(1,-1) (capture | en-passant)) | rank(-2) step(0,-1) \
         empty mark again move",
        "A pawn that moves towards home, and promotes there.",
    )
    .role(Role::ReversePawn),
];
