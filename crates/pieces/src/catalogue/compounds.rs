//! Pieces that join the powers of two families.

use super::{Entry, Role, piece};

pub(super) static PIECES: &[Entry] = &[
    piece("amazon", ["AM", "AM", "AM"], "queen | knight", "Moves as a queen or a knight."),
    piece("empress", ["EM", "KN", "IM"], "rook | knight", "Moves as a rook or a knight."),
    piece("princess", ["PR", "PR", "PR"], "bishop | knight", "Moves as a bishop or a knight."),
    piece(
        "elephant",
        ["ET", "ET", "EL"],
        "queen | nightrider",
        "Moves as a queen or a nightrider.",
    ),
    piece("waran", ["WA", "WA", "V"], "rook | nightrider", "Moves as a rook or a nightrider."),
    piece(
        "dolphin",
        ["DO", "DE", "DN"],
        "grasshopper | kangaroo",
        "Moves as a grasshopper or a kangaroo.",
    ),
    piece("gral", ["GL", "GL", "GL"], "alfil | rookhopper", "Moves as an alfil or a rookhopper."),
    piece(
        "scorpion",
        ["SO", "SO", "SO"],
        "king | grasshopper",
        "Moves as a king or a grasshopper, and is not royal.",
    ),
    piece(
        "sting",
        ["ST", "ST", "EP"],
        "king | grasshopper",
        "Moves as a king or a grasshopper, and is royal.",
    )
    .role(Role::King),
    piece(
        "marguerite",
        ["MG", "MG", "MG"],
        "grasshopper | moose | eagle | sparrow | hamster",
        "Hops the first unit on a queen line, and lands on any square next to it.",
    ),
    piece(
        "ship",
        ["SH", "SC", "BA"],
        "rook | !rank(1) step(1,1) (capture | en-passant)",
        "A rook that also captures as a pawn. It never promotes.",
    ),
    piece(
        "gryphon",
        ["GY", "GY", "GY"],
        "bishop | !rank(1) step(0,1) move | rank(2) step(0,1) empty again move",
        "A bishop and a pawn in one. It never promotes, and knows no en passant.",
    ),
];
