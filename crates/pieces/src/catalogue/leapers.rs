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
];
