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
    piece(
        "gnurider",
        ["GR", "GR", "GN"],
        "nightrider | camelrider",
        "Rides as a nightrider or a camelrider.",
    ),
    piece(
        "fersrider",
        ["FR", "FR", "FS"],
        "bishop",
        "Moves as a bishop, but is reborn as a fairy piece.",
    ),
    piece(
        "wazirrider",
        ["WR", "WR", "VS"],
        "rook",
        "Moves as a rook, but is reborn as a fairy piece.",
    ),
    piece(
        "maorider",
        ["AO", "AO", "AO"],
        "wazir empty (left(45) (empty right(45) empty left(45))* | right(45) (empty left(45) \
         empty right(45))*)",
        "Repeats one mao move in a straight line. Every square on the way must be empty.",
    ),
    piece(
        "moarider",
        ["OA", "OA", "OA"],
        "fers empty (left(45) (empty right(45) empty left(45))* | right(45) (empty left(45) \
         empty right(45))*)",
        "Repeats one moa move in a straight line. Every square on the way must be empty.",
    ),
    piece(
        "cat",
        ["CT", "CT", "CT"],
        "fers turn(45) (empty again again)*",
        "Leaps as a knight, then may ride on as a dabbaba in the leap's longer direction.",
    ),
    piece(
        "edgehog",
        ["EH", "RD", "EH"],
        "edge queen !edge | !edge queen edge",
        "A queen that either leaves the edge or arrives on it, never both.",
    ),
    piece(
        "querquisite",
        ["QQ", "OD", "QQ"],
        "(file(1) | file(-1)) rook | (file(2) | file(-2)) knight | (file(3) | file(-3)) bishop \
         | file(4) queen | file(5) king",
        "Moves as the piece that starts a game on its file.",
    ),
    piece(
        "bishop-rook-hunter",
        ["BR", "LJ", "FC"],
        "bishop above | rook below",
        "A hunter that moves up the diagram as a bishop and down as a rook, whatever its \
         colour.",
    ),
    piece(
        "rook-bishop-hunter",
        ["RR", "TJ", "TC"],
        "rook above | bishop below",
        "A hunter that moves up the diagram as a rook and down as a bishop, whatever its \
         colour.",
    ),
];
