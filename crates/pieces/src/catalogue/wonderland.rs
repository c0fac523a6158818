//! The pieces of the Wonderland puzzle, with each reading of the Walrus.

use super::{Entry, Role, piece};

pub(super) static PIECES: &[Entry] = &[
    piece(
        "fish-footman",
        ["FF", "FF", "FF"],
        "leap(1,1) (water empty again)*",
        "Slides diagonally, and stops on the first land square that it enters.",
    ),
    piece(
        "dormouse",
        ["DM", "DM", "DM"],
        "step(1,1) move | step(0,1) capture",
        "Steps diagonally forward, and captures one step straight forward. It never promotes.",
    )
    .role(Role::Commoner),
    piece(
        "march-hare",
        ["HR", "HR", "HR"],
        "lion",
        "Passes over exactly one unit on a queen line, and lands any distance behind it.",
    ),
    piece(
        "mad-hatter",
        ["MD", "MD", "MD"],
        "spiralspringer",
        "Zigzags along a rank or a file by knight leaps, up to the first unit in its way.",
    ),
    piece(
        "sheep",
        ["WO", "WO", "WO"],
        "land rook | water bishop",
        "A rook when it starts on land, and a bishop when it starts on water.",
    ),
    piece(
        "walrus",
        ["WL", "WL", "WL"],
        "(king water new empty){2} king water new",
        "Makes three king steps onto three new water squares, of which the first two are empty.",
    ),
    piece(
        "walrus-short",
        ["W2", "W2", "W2"],
        "water king water empty king water new",
        "A Walrus whose starting square is the first of its three water squares.",
    ),
    piece(
        "walrus-leaping",
        ["W3", "W3", "W3"],
        "(king water new){3}",
        "A Walrus that units on its way do not block.",
    ),
    piece(
        "walrus-short-leaping",
        ["W4", "W4", "W4"],
        "water (king water new){2}",
        "A Walrus whose starting square is the first of its three, and that nothing blocks.",
    ),
];
