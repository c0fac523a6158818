//! Riders that zigzag, curve or bounce.

use super::{Entry, piece};

pub(super) static PIECES: &[Entry] = &[
    piece(
        "archbishop",
        ["AR", "ER", "AR"],
        "bishop (empty bounce (empty again)*)?",
        "A bishop that may bounce once, on an edge square.",
    ),
    piece(
        "reflecting-bishop",
        ["RB", "RL", "FR"],
        "bishop (empty bounce (empty again)*)*",
        "A bishop that may bounce on every edge square it reaches.",
    ),
    piece(
        "bouncy-knight",
        ["BK", "RS", "CR"],
        "knight (empty edge knight)*",
        "A knight that may leap again each time it lands on an empty edge square.",
    ),
    piece(
        "bouncy-nightrider",
        ["BN", "NR", "NR"],
        "nightrider (empty edge nightrider)*",
        "A nightrider that may set off in a new direction from each empty edge square.",
    ),
    piece(
        "boyscout",
        ["BT", "PF", "BT"],
        "fers ((empty mirror(files))* | (empty mirror(ranks))*)",
        "Alternates two diagonal steps, so that it zigzags along a rank or a file.",
    ),
    piece(
        "girlscout",
        ["GT", "PN", "GT"],
        "wazir ((empty mirror(diagonal))* | (empty mirror(antidiagonal))*)",
        "Alternates two straight steps, so that it zigzags along a diagonal.",
    ),
    piece(
        "diagonal-spiralspringer",
        ["DS", "DS", "CD"],
        "knight ((empty mirror(diagonal))* | (empty mirror(antidiagonal))*)",
        "Alternates two mirrored knight leaps, so that it zigzags along a diagonal.",
    ),
    piece(
        "zigzag-nightrider-1-1",
        ["S1", "S1", "N1"],
        "(exact(1,2) | exact(2,1) | exact(-1,-2) | exact(-2,-1)) (empty mirror(antidiagonal))* \
         | (exact(-1,2) | exact(-2,1) | exact(1,-2) | exact(2,-1)) (empty mirror(diagonal))*",
        "Alternates two knight leaps that add up to one diagonal step.",
    ),
    piece(
        "zigzag-nightrider-2-0",
        ["S2", "S2", "N2"],
        "(step(1,2) | step(1,-2)) (empty mirror(ranks))* | (step(2,1) | step(2,-1)) (empty \
         mirror(files))*",
        "Alternates two knight leaps that add up to two straight steps.",
    ),
    piece(
        "zigzag-nightrider-3-3",
        ["S3", "S3", "N3"],
        "(exact(1,2) | exact(2,1) | exact(-1,-2) | exact(-2,-1)) (empty mirror(diagonal))* | \
         (exact(-1,2) | exact(-2,1) | exact(1,-2) | exact(2,-1)) (empty mirror(antidiagonal))*",
        "Alternates two knight leaps that add up to three diagonal steps.",
    ),
    piece(
        "zigzag-nightrider-4-0",
        ["S4", "S4", "N4"],
        "(step(1,2) | step(1,-2)) (empty mirror(files))* | (step(2,1) | step(2,-1)) (empty \
         mirror(ranks))*",
        "Alternates two knight leaps that add up to four straight steps.",
    ),
    piece(
        "quintessence",
        ["QN", "QN", "QN"],
        "knight ((empty left(90) empty right(90))* (empty left(90))? | (empty right(90) empty \
         left(90))* (empty right(90))?)",
        "Alternates two knight leaps at right angles.",
    ),
    piece(
        "rose",
        ["RO", "RO", "RO"],
        "knight ((empty left(45)){0,6} | (empty right(45)){0,6})",
        "Repeats knight leaps that each turn the same way, around an octagon.",
    ),
];
