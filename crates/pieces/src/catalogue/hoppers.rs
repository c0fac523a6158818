//! Pieces that need a hurdle of either colour to move at all.

use super::{Entry, piece};

pub(super) static PIECES: &[Entry] = &[
    piece(
        "grasshopper",
        ["G", "G", "S"],
        "queen occupied again",
        "Hops the first unit on a queen line, and lands just behind it.",
    ),
    piece(
        "rookhopper",
        ["RH", "TH", "ST"],
        "rook occupied again",
        "A grasshopper on ranks and files.",
    ),
    piece(
        "grasshopper-2",
        ["G2", "G2", "S2"],
        "grasshopper again",
        "A grasshopper that lands two squares behind the hurdle, whatever stands between.",
    ),
    piece(
        "contragrasshopper",
        ["CG", "KG", "SA"],
        "king occupied again (empty again)*",
        "Hops an adjacent unit, and slides on any distance.",
    ),
    piece(
        "double-grasshopper",
        ["DG", "DG", "DS"],
        "grasshopper empty grasshopper",
        "Makes two grasshopper moves, the first to an empty square, and may not end where it \
         began.",
    ),
    piece(
        "lion",
        ["LI", "LI", "LI"],
        "grasshopper (empty again)*",
        "Hops the first unit on a queen line, and slides on any distance.",
    ),
    piece(
        "rook-lion",
        ["RL", "TL", "TL"],
        "rookhopper (empty again)*",
        "A lion on ranks and files.",
    ),
    piece(
        "bishop-lion",
        ["BL", "LL", "FL"],
        "bishop occupied again (empty again)*",
        "A lion on diagonals.",
    ),
    piece(
        "kangaroo",
        ["KA", "KA", "KA"],
        "lion occupied again",
        "Hops the first two units on a queen line, and lands just behind the second.",
    ),
    piece(
        "moose",
        ["M", "EL", "E"],
        "queen occupied turn(45)",
        "A grasshopper that turns 45 degrees over the hurdle.",
    ),
    piece(
        "eagle",
        ["EA", "AD", "AI"],
        "queen occupied turn(90)",
        "A grasshopper that turns 90 degrees over the hurdle.",
    ),
    piece(
        "sparrow",
        ["SW", "SP", "M"],
        "queen occupied turn(135)",
        "A grasshopper that turns 135 degrees over the hurdle.",
    ),
    piece(
        "equihopper",
        ["EQ", "EQ", "EA"],
        "queen occupied far-again | oblique occupied again",
        "Hops a unit in any direction, and lands as far behind it. It can be blocked on queen \
         lines.",
    ),
];
