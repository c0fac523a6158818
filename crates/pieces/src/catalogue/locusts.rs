//! Pieces that capture the unit they hop, the locusts and the marine family.

use super::{Entry, Role, piece};

pub(super) static PIECES: &[Entry] = &[
    piece(
        "locust",
        ["L", "H", "L"],
        "queen take again",
        "Moves only to capture: hops an enemy on a queen line, onto the empty square behind it.",
    ),
    piece(
        "siren",
        ["SI", "SI", "SI"],
        "queen (move | take again)",
        "Moves as a queen, and captures as a locust.",
    ),
    piece("triton", ["TR", "TR", "TR"], "rook (move | take again)", "A siren on ranks and files."),
    piece("nereid", ["ND", "ND", "NE"], "bishop (move | take again)", "A siren on diagonals."),
    piece(
        "poseidon",
        ["PO", "PO", "PO"],
        "king (move | take again)",
        "The marine king: it steps as a king, and captures an adjacent enemy by hopping it.",
    )
    .role(Role::King),
];
