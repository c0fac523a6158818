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
        "grasshopper empty again",
        "A grasshopper that lands two squares behind the hurdle, over an empty one.",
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
    piece(
        "bishophopper",
        ["BH", "LH", "SF"],
        "bishop occupied again",
        "A grasshopper on diagonals.",
    ),
    piece(
        "kinghopper",
        ["KH", "KH", "SR"],
        "king occupied again",
        "A grasshopper whose hurdle must be next to it.",
    ),
    piece(
        "knighthopper",
        ["KP", "SH", "SV"],
        "knight occupied again",
        "Hops a unit one knight leap away, and lands one such leap behind it.",
    ),
    piece(
        "nightriderhopper",
        ["NH", "NH", "SN"],
        "nightrider occupied again",
        "A grasshopper on nightrider lines.",
    ),
    piece(
        "camelriderhopper",
        ["CH", "CH", "SC"],
        "camelrider occupied again",
        "A grasshopper on camelrider lines.",
    ),
    piece(
        "zebrariderhopper",
        ["ZH", "ZH", "SZ"],
        "zebrarider occupied again",
        "A grasshopper on zebrarider lines.",
    ),
    piece(
        "gnuriderhopper",
        ["GH", "GH", "SG"],
        "gnurider occupied again",
        "A grasshopper on nightrider and camelrider lines.",
    ),
    piece(
        "rosehopper",
        ["RP", "RH", "RS"],
        "knight ((empty left(45)){0,5} occupied left(45) | (empty right(45)){0,5} occupied \
         right(45))",
        "A grasshopper on the octagons of a rose.",
    ),
    piece(
        "maohopper",
        ["AH", "AH", "AS"],
        "wazir occupied turn(45)",
        "A mao whose square between must be occupied.",
    ),
    piece(
        "moahopper",
        ["OH", "OH", "OS"],
        "fers occupied turn(45)",
        "A moa whose square between must be occupied.",
    ),
    piece(
        "grasshopper-3",
        ["G3", "G3", "S3"],
        "grasshopper empty again empty again",
        "A grasshopper that lands three squares behind the hurdle, over two empty ones.",
    ),
    piece(
        "double-bishophopper",
        ["DB", "DL", "DF"],
        "bishophopper empty bishophopper",
        "Makes two bishophopper moves, the first to an empty square.",
    ),
    piece(
        "double-rookhopper",
        ["DK", "DT", "DT"],
        "rookhopper empty rookhopper",
        "Makes two rookhopper moves, the first to an empty square.",
    ),
    piece(
        "nightrider-lion",
        ["NL", "NL", "NL"],
        "nightriderhopper (empty again)*",
        "A lion on nightrider lines.",
    ),
    piece(
        "rose-lion",
        ["RN", "RN", "RL"],
        "knight ((empty left(45)){0,5} occupied left(45) (empty left(45)){0,5} | (empty \
         right(45)){0,5} occupied right(45) (empty right(45)){0,5})",
        "A lion on the octagons of a rose.",
    ),
    piece(
        "maorider-lion",
        ["ML", "ML", "ML"],
        "wazir ((empty left(45) empty right(45))* (occupied left(45) | empty left(45) occupied \
         right(45) empty left(45)) (empty right(45) empty left(45))* | (empty right(45) empty \
         left(45))* (occupied right(45) | empty right(45) occupied left(45) empty right(45)) \
         (empty left(45) empty right(45))*)",
        "A maorider that must pass exactly one unit.",
    ),
    piece(
        "moarider-lion",
        ["MM", "MM", "MM"],
        "fers ((empty left(45) empty right(45))* (occupied left(45) | empty left(45) occupied \
         right(45) empty left(45)) (empty right(45) empty left(45))* | (empty right(45) empty \
         left(45))* (occupied right(45) | empty right(45) occupied left(45) empty right(45)) \
         (empty left(45) empty right(45))*)",
        "A moarider that must pass exactly one unit.",
    ),
    piece(
        "kangaroo-lion",
        ["KL", "LK", "KL"],
        "kangaroo (empty again)*",
        "A kangaroo that slides on any distance.",
    ),
    piece("rabbit", ["RT", "HE", "LA"], "kangaroo (empty again)*", "A lion that hops two units."),
    piece(
        "bob",
        ["BO", "BO", "BO"],
        "rabbit occupied again (empty again)* occupied again (empty again)*",
        "A lion that hops four units.",
    ),
    piece(
        "orix",
        ["OR", "OR", "OR"],
        "queen occupied far-again",
        "An equihopper on queen lines only.",
    ),
    piece(
        "nonstop-equihopper",
        ["NE", "NE", "EQ"],
        "anywhere occupied again",
        "An equihopper that cannot be blocked.",
    ),
    piece(
        "equistopper",
        ["QE", "QE", "QA"],
        "oblique arrive again occupied | queen arrive far-again occupied",
        "Stops halfway to a unit in any direction. It can be blocked on queen lines.",
    ),
    piece(
        "nonstop-equistopper",
        ["QF", "QF", "QF"],
        "anywhere arrive again occupied",
        "An equistopper that cannot be blocked.",
    ),
    piece(
        "nonstop-orix",
        ["NO", "NO", "NO"],
        "inline occupied again",
        "An orix that cannot be blocked.",
    ),
];
