//! Pieces that move one way and capture another, the Chinese and Argentinian families.

use super::{Entry, piece};

pub(super) static PIECES: &[Entry] = &[
    piece(
        "leo",
        ["LE", "LE", "LE"],
        "queen move | lion capture",
        "Moves as a queen, and captures as a lion.",
    ),
    piece(
        "pao",
        ["PA", "PA", "PA"],
        "rook move | rook-lion capture",
        "Moves as a rook, and captures as a rook lion.",
    ),
    piece(
        "vao",
        ["VA", "VA", "VA"],
        "bishop move | bishop-lion capture",
        "Moves as a bishop, and captures as a bishop lion.",
    ),
    piece(
        "nao",
        ["NA", "NA", "NA"],
        "nightrider (move | occupied again (empty again)* capture)",
        "Moves as a nightrider, and captures on its lines behind one hurdle.",
    ),
    piece(
        "mao",
        ["MA", "MA", "MA"],
        "wazir empty turn(45)",
        "A knight that first steps along a rank or a file, over a square that must be empty.",
    ),
    piece("senora", ["SE", "SE", "DG"], "faro | loco", "Moves as a lion, and captures as a queen."),
    piece(
        "faro",
        ["FA", "FA", "FA"],
        "rook-lion move | rook capture",
        "Moves as a rook lion, and captures as a rook.",
    ),
    piece(
        "loco",
        ["LO", "LO", "LO"],
        "bishop-lion move | bishop capture",
        "Moves as a bishop lion, and captures as a bishop.",
    ),
    piece(
        "saltador",
        ["SA", "SA", "SL"],
        "king (occupied turn(45) move | empty turn(45) capture)",
        "A knight that passes one of the two squares between: an occupied one to move, an empty \
         one to capture.",
    ),
    piece(
        "tireur",
        ["TU", "TU", "TU"],
        "grasshopper move | knight capture",
        "Moves as a grasshopper, and captures as a knight.",
    ),
    piece(
        "moa",
        ["MO", "MO", "MO"],
        "fers empty turn(45)",
        "A knight that first steps diagonally, over a square that must be empty.",
    ),
    piece(
        "kao",
        ["KO", "KO", "KO"],
        "knight move | knighthopper capture",
        "Moves as a knight, and captures as a knighthopper.",
    ),
    piece(
        "rao",
        ["RA", "RA", "RA"],
        "rose move | rose-lion capture",
        "Moves as a rose, and captures as a rose lion.",
    ),
];
