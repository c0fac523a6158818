use std::fmt;

use fairyland_grid::Square;
use serde::{Serialize, Serializer};

/// What the last move must bring about. It displays and serialises as in a stipulation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// `#`
    Mate,
    /// `=`
    Stalemate,
    /// `==`: neither side could move, and neither is in check.
    DoubleStalemate,
    /// `+`
    Check,
    /// `x`
    Capture,
    /// `~`: any move at all.
    AnyMove,
    /// `ze4`: the moving unit ends on this square.
    Target(Square),
    /// `00`
    Castling,
    /// `ep`
    EnPassant,
    /// `xz`: the other side is not in check, and can move, but only by capturing.
    CaptureZugzwang,
}

/// Longer signs come before those that they start with.
const SIGNS: [(&str, Goal); 9] = [
    ("#", Goal::Mate),
    ("==", Goal::DoubleStalemate),
    ("=", Goal::Stalemate),
    ("+", Goal::Check),
    ("xz", Goal::CaptureZugzwang),
    ("x", Goal::Capture),
    ("~", Goal::AnyMove),
    ("00", Goal::Castling),
    ("ep", Goal::EnPassant),
];

impl Goal {
    /// Takes a goal from the start of lower-case `text`.
    ///
    /// A target's rank is one digit, since the number of moves follows it, unless it stands in
    /// brackets: `z(e10)`.
    pub(crate) fn take(text: &mut &str) -> Option<Self> {
        let (goal, rest) = if let Some(rest) = text.strip_prefix('z') {
            let (square, rest) = match rest.strip_prefix('(') {
                Some(rest) => rest.split_once(')')?,
                None => rest.split_at_checked(2)?,
            };
            (Self::Target(square.parse().ok()?), rest)
        } else {
            SIGNS.iter().find_map(|(sign, goal)| Some((*goal, text.strip_prefix(sign)?)))?
        };
        *text = rest;
        Some(goal)
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Target(square) if square.to_string().len() > 2 => write!(out, "z({square})"),
            Self::Target(square) => write!(out, "z{square}"),
            _ => SIGNS
                .iter()
                .filter(|(_, goal)| goal == self)
                .try_for_each(|(sign, _)| out.write_str(sign)),
        }
    }
}

impl Serialize for Goal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
