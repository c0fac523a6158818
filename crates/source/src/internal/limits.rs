//! Limits on input, well above real use. Input past one is refused. A later release may raise one.

/// The largest input file, in bytes.
pub const FILE_BYTES: usize = 32 << 20;
/// The most twins of one problem.
pub const TWINS: usize = 1_000;
/// The most moves in a stipulation.
pub const MOVES: u32 = 500;
/// The largest product of an introductory series' length and the main series'.
pub const SERIES_PAIRS: u32 = 2_500;
/// The longest definition of one piece, in bytes.
pub const DEFINITION_BYTES: usize = 4_096;
/// The most bytes that the tables of one problem's pieces take.
pub const TABLE_BYTES: usize = 320 << 20;
/// The deepest nesting of brackets in a piece definition or a stipulation.
pub const NESTING: usize = 32;
/// The most moves listed in the solution of one chess position, or of one Wonderland puzzle.
pub const LISTED_MOVES: usize = 500_000;
