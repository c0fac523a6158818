//! The pieces' outlines, each in a box of 100 by 100.

use crate::scene::Shape::{self, Oval, Path};

use Part::{Body, Ink, Inset, Ivory, Line, Spot, Wire};

/// One shape of a piece. Later parts cover earlier ones.
pub(crate) enum Part {
    /// Filled with the side's colour and outlined in black.
    Body(Shape),
    /// Filled with the side's colour and outlined in the opposite one.
    Inset(Shape),
    /// A line in the opposite colour.
    Line(Shape),
    /// Filled with the opposite colour.
    Spot(Shape),
    /// White on either side's piece.
    Ivory(Shape),
    /// Black on either side's piece.
    Ink(Shape),
    /// A black line outside the body.
    Wire(Shape),
}

const BASE: Part =
    Body(Path("M50 78 L70 78 Q76 78 76 83 L76 88 L50 88 L24 88 L24 83 Q24 78 30 78 L50 78 Z"));
const SILL: Part = Line(Path("M33 78 L67 78"));

pub(crate) const KING: &[Part] = &[
    Body(Path(
        "M50 7 L53 7 L53 13 L60 13 L60 19 L53 19 L53 32 L50 32 L47 32 L47 19 L40 19 \
         L40 13 L47 13 L47 7 L50 7 Z",
    )),
    Body(Path("M50 26 C61 26 63 38 56 50 L50 62 L44 50 C37 38 39 26 50 26 Z")),
    Body(Path(
        "M50 52 C56 33 85 30 85 49 C85 59 76 63 71 68 L70 78 L50 78 L30 78 L29 68 \
         C24 63 15 59 15 49 C15 30 44 33 50 52 Z",
    )),
    Line(Path("M50 52 L50 63 M33 68 Q50 61 67 68")),
    BASE,
    SILL,
];

pub(crate) const QUEEN: &[Part] = &[
    Body(Path(
        "M50 20 L56 51 L67 24 L67 53 L85 33 L72 67 L70 78 L50 78 L30 78 L28 67 \
         L15 33 L33 53 L33 24 L44 51 L50 20 Z",
    )),
    Body(Oval(50.0, 16.0, 5.0, 5.0)),
    Body(Oval(68.0, 21.0, 5.0, 5.0)),
    Body(Oval(32.0, 21.0, 5.0, 5.0)),
    Body(Oval(86.0, 30.0, 5.0, 5.0)),
    Body(Oval(14.0, 30.0, 5.0, 5.0)),
    Line(Path("M33 68 Q50 61 67 68")),
    BASE,
    SILL,
];

pub(crate) const ROOK: &[Part] = &[
    Body(Path(
        "M50 16 L56 16 L56 24 L63 24 L63 16 L73 16 L73 32 L65 39 L67 70 L72 78 \
         L50 78 L28 78 L33 70 L35 39 L27 32 L27 16 L37 16 L37 24 L44 24 L44 16 \
         L50 16 Z",
    )),
    Line(Path("M38 38 L62 38 M37 69 L63 69")),
    BASE,
    SILL,
];

pub(crate) const BISHOP: &[Part] = &[
    Body(Oval(50.0, 13.0, 5.0, 5.0)),
    Body(Path(
        "M50 18 C58 25 69 35 69 47 C69 54 64 59 60 62 L58 69 Q60 75 68 78 L50 78 \
         L32 78 Q40 75 42 69 L40 62 C36 59 31 54 31 47 C31 35 42 25 50 18 Z",
    )),
    Body(Path("M50 61 L63 61 Q68 65 63 69 L50 69 L37 69 Q32 65 37 61 L50 61 Z")),
    Line(Path("M50 34 L50 52 M41 43 L59 43 M41 61 L59 61")),
    BASE,
    SILL,
];

pub(crate) const KNIGHT: &[Part] = &[
    Body(Path(
        "M31 78 C31 64 46 59 48 45 C43 50 37 50 33 54 C30 59 27 61 23 59 \
         C18 57 15 53 17 48 C21 40 26 34 29 26 C31 23 33 22 35 21 L35 10 L44 18 \
         L49 10 L53 19 C72 22 78 48 73 78 Z",
    )),
    Spot(Oval(36.0, 32.0, 2.8, 2.8)),
    Spot(Oval(23.0, 51.0, 1.6, 1.6)),
    Line(Path("M55 27 C66 34 69 52 67 70")),
    BASE,
    SILL,
];

pub(crate) const PAWN: &[Part] = &[
    Body(Path("M50 48 L57 48 C57 61 61 71 67 78 L50 78 L33 78 C39 71 43 61 43 48 L50 48 Z")),
    Body(Oval(50.0, 32.0, 12.0, 12.0)),
    Body(Path("M50 43 L61 43 Q66 47 61 51 L50 51 L39 51 Q34 47 39 43 L50 43 Z")),
    Body(Path("M50 78 L66 78 Q72 78 72 83 L72 88 L50 88 L28 88 L28 83 Q28 78 34 78 L50 78 Z")),
];

pub(crate) const EQUIHOPPER: &[Part] = &[
    Body(Path("M50 42 L80 20 Q90 50 80 80 L50 58 L20 80 Q10 50 20 20 L50 42 Z")),
    Inset(Oval(50.0, 50.0, 12.0, 12.0)),
];

pub(crate) const IMITATOR: &[Part] = &[Ink(Oval(50.0, 50.0, 27.0, 27.0))];

pub(crate) const DORMOUSE: &[Part] = &[
    Wire(Path("M76 76 C98 68 94 44 82 33 C73 25 76 14 87 15")),
    Body(Path(
        "M10 69 C18 59 27 51 38 48 C52 34 82 40 83 67 C83 78 78 84 68 84 L42 84 \
         C29 84 16 77 10 69 Z",
    )),
    Body(Oval(41.0, 40.0, 14.0, 14.0)),
    Line(Oval(41.0, 40.0, 7.0, 7.0)),
    Body(Oval(10.0, 69.0, 3.0, 3.0)),
    Line(Path("M24 64 Q29 70 35 65 M69 64 C59 62 54 71 58 77 L51 77")),
];

pub(crate) const MAD_HATTER: &[Part] = &[
    Body(Path(
        "M50 15 C62 15 74 16 81 20 C74 36 69 52 69 73 L50 73 L31 73 \
         C31 52 26 36 19 20 C26 16 38 15 50 15 Z",
    )),
    Spot(Path("M31 57 Q50 62 69 57 L68 69 Q50 73 32 69 Z")),
    Body(Path(
        "M50 73 C62 73 76 71 89 64 C92 78 72 87 50 87 C28 87 8 78 11 64 \
         C24 71 38 73 50 73 Z",
    )),
    Ivory(Path("M54 33 L68 37 L63 58 L50 55 Z")),
];

pub(crate) const MARCH_HARE: &[Part] = &[
    Body(Path("M47 52 C32 42 24 22 30 6 C45 11 53 32 47 52 Z")),
    Body(Path("M53 52 C68 42 76 22 70 6 C55 11 47 32 53 52 Z")),
    Line(Path("M36 19 Q37 31 42 39 M64 19 Q63 31 58 39")),
    Wire(Path("M33 72 L16 68 M33 77 L17 81 M67 72 L84 68 M67 77 L83 81")),
    Body(Path(
        "M50 44 C62 44 68 55 71 67 C74 81 62 89 50 89 C38 89 26 81 29 67 \
         C32 55 38 44 50 44 Z",
    )),
    Spot(Oval(41.0, 62.0, 3.0, 3.0)),
    Spot(Oval(59.0, 62.0, 3.0, 3.0)),
    Spot(Path("M44 69 L56 69 L50 76 Z")),
    Line(Path("M42 79 Q48 82 50 75 Q52 82 58 79")),
];

pub(crate) const SHEEP: &[Part] = &[
    Body(Path("M38 66 L45 66 L44 88 L38 88 Z")),
    Body(Path("M65 66 L72 66 L72 88 L66 88 Z")),
    Body(Path(
        "M84 49 C92 51 85 65 77 62 C83 68 64 76 61 70 C60 76 40 73 42 67 \
         C36 72 23 60 30 56 C21 57 21 41 30 42 C23 38 36 26 42 31 C40 25 60 22 61 28 \
         C64 22 83 30 77 36 C85 33 92 47 84 49 Z",
    )),
    Inset(Path(
        "M31 27 C21 26 14 38 10 49 C8 57 15 60 22 57 C33 53 41 45 39 35 Q37 28 31 27 \
         Z",
    )),
    Inset(Path("M34 33 Q47 28 51 41 Q39 44 34 33 Z")),
    Spot(Oval(25.0, 40.0, 2.6, 2.6)),
    Line(Path("M57 52 Q61 59 67 54 M66 40 Q73 39 74 46")),
];

pub(crate) const WALRUS: &[Part] = &[
    Body(Path(
        "M50 13 C70 13 77 29 79 46 C81 60 91 68 91 79 L50 79 L9 79 C9 68 19 60 21 46 \
         C23 29 30 13 50 13 Z",
    )),
    Ivory(Path("M33 56 C32 72 35 84 42 94 C45 82 46 70 46 56 Z")),
    Ivory(Path("M67 56 C68 72 65 84 58 94 C55 82 54 70 54 56 Z")),
    Inset(Path(
        "M50 42 C62 36 73 45 72 54 C71 64 56 64 50 56 C44 64 29 64 28 54 \
         C27 45 38 36 50 42 Z",
    )),
    Spot(Oval(50.0, 43.0, 6.0, 4.5)),
    Spot(Oval(38.0, 30.0, 2.8, 2.8)),
    Spot(Oval(62.0, 30.0, 2.8, 2.8)),
    Spot(Oval(36.0, 51.0, 1.4, 1.4)),
    Spot(Oval(42.0, 53.0, 1.4, 1.4)),
    Spot(Oval(64.0, 51.0, 1.4, 1.4)),
    Spot(Oval(58.0, 53.0, 1.4, 1.4)),
];

pub(crate) const FISH_FOOTMAN: &[Part] = &[
    Body(Path("M64 36 Q78 42 82 58 Q71 58 62 53 Z M36 36 Q22 42 18 58 Q29 58 38 53 Z")),
    Body(Path(
        "M50 7 C66 17 73 37 66 54 C63 62 58 67 55 70 C63 74 71 81 74 91 \
         C64 89 56 87 50 82 C44 87 36 89 26 91 C29 81 37 74 45 70 C42 67 37 62 34 54 \
         C27 37 34 17 50 7 Z",
    )),
    Spot(Oval(47.0, 24.0, 3.2, 3.2)),
    Line(Path(
        "M36 34 Q50 42 64 34 M39 47 Q44.5 55 50 47 Q55.5 55 61 47 M44.5 57 \
         Q50 65 55.5 57",
    )),
];
