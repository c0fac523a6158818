//! Pieces that leap, and cannot be blocked.

use super::{Entry, piece};

pub(super) static PIECES: &[Entry] = &[
    piece("wazir", ["WE", "WE", "VI"], "leap(0,1)", "Steps one square along a rank or a file."),
    piece("fers", ["FE", "FE", "FE"], "leap(1,1)", "Steps one square diagonally."),
    piece("camel", ["CA", "CA", "CH"], "leap(1,3)", "Leaps three squares one way and one across."),
    piece("zebra", ["Z", "Z", "Z"], "leap(2,3)", "Leaps three squares one way and two across."),
    piece("giraffe", ["GI", "GI", "GI"], "leap(1,4)", "Leaps four squares one way and one across."),
    piece("gnu", ["GN", "GN", "G"], "knight | camel", "Leaps as a knight or a camel."),
    piece("zebu", ["ZE", "ZE", "ZE"], "camel | giraffe", "Leaps as a camel or a giraffe."),
    piece("dabbaba", ["DA", "DA", "DA"], "leap(0,2)", "Leaps two squares along a rank or a file."),
    piece("alfil", ["AL", "AL", "AL"], "leap(2,2)", "Leaps two squares diagonally."),
    piece(
        "antelope",
        ["AN", "AN", "AN"],
        "leap(3,4)",
        "Leaps four squares one way and three across.",
    ),
    piece(
        "leaper-1-5",
        ["15", "15", "15"],
        "leap(1,5)",
        "Leaps five squares one way and one across.",
    ),
    piece(
        "leaper-1-6",
        ["16", "16", "16"],
        "leap(1,6)",
        "Leaps six squares one way and one across.",
    ),
    piece(
        "leaper-2-4",
        ["24", "24", "24"],
        "leap(2,4)",
        "Leaps four squares one way and two across.",
    ),
    piece(
        "leaper-2-5",
        ["25", "25", "25"],
        "leap(2,5)",
        "Leaps five squares one way and two across.",
    ),
    piece(
        "leaper-3-5",
        ["35", "35", "35"],
        "leap(3,5)",
        "Leaps five squares one way and three across.",
    ),
    piece(
        "leaper-3-6",
        ["36", "36", "36"],
        "leap(3,6)",
        "Leaps six squares one way and three across.",
    ),
    piece(
        "leaper-3-7",
        ["37", "37", "37"],
        "leap(3,7)",
        "Leaps seven squares one way and three across.",
    ),
    piece("bison", ["BI", "BI", "BI"], "camel | zebra", "Leaps as a camel or a zebra."),
    piece("okapi", ["OK", "OK", "OK"], "knight | zebra", "Leaps as a knight or a zebra."),
    piece(
        "bucephale",
        ["BU", "BU", "BU"],
        "leap(0,5) | antelope",
        "Leaps to any square at a distance of exactly five.",
    ),
    piece(
        "root-50-leaper",
        ["RF", "WF", "CC"],
        "leap(5,5) | leap(1,7)",
        "Leaps to any square whose distance is the root of 50.",
    ),
    piece(
        "squirrel",
        ["SQ", "EI", "EC"],
        "knight | alfil | dabbaba",
        "Leaps to any square two king steps away.",
    ),
    piece("erlking", ["EK", "EK", "RE"], "king", "Steps as a king, and is not royal."),
];
