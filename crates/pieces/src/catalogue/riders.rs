//! Pieces that repeat a leap over empty squares, straight on or not.

use super::{Entry, piece};

pub(super) static PIECES: &[Entry] = &[
    piece(
        "nightrider",
        ["N", "N", "N"],
        "knight (empty again)*",
        "Repeats one knight leap in a straight line.",
    ),
    piece(
        "camelrider",
        ["CR", "CR", "CN"],
        "camel (empty again)*",
        "Repeats one camel leap in a straight line.",
    ),
    piece(
        "zebrarider",
        ["ZR", "ZR", "ZN"],
        "zebra (empty again)*",
        "Repeats one zebra leap in a straight line.",
    ),
    piece(
        "spiralspringer",
        ["SS", "SS", "CS"],
        "knight ((empty mirror(files))* | (empty mirror(ranks))*)",
        "Alternates two mirrored knight leaps, so that it zigzags along a rank or a file.",
    ),
    piece(
        "cardinal",
        ["C", "KL", "CA"],
        "bishop | face(1,1) (again empty)* rebound (empty again)*",
        "A bishop that may rebound once from the rim of the board, onto the other colour.",
    ),
    piece(
        "ubi-ubi",
        ["UU", "UU", "UU"],
        "knight (empty knight)*",
        "Makes any number of knight leaps over empty squares.",
    ),
];
