use std::fmt;

/// Something that a rule does, and that other rules allow for or conflict with. This is all that
/// rules know of each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Property(&'static str);

impl Property {
    /// A captured unit comes back.
    pub const RETURNS_VICTIMS: Self = Self::new("brings captured units back");
    /// It does so only with a later move.
    pub const DELAYS_VICTIMS: Self = Self::new("brings captured units back with a later move");
    /// A unit that captures is then put on another square.
    pub const DISPLACES_CAPTURERS: Self = Self::new("puts a unit that captures on another square");
    /// Pawns have moves of their own from their first rank.
    pub const MOVES_FIRST_RANK_PAWNS: Self = Self::new("lets pawns move from their first rank");
    /// A move may start from another square than its unit stands on.
    pub const MOVES_FROM_ELSEWHERE: Self = Self::new("lets a unit move from another square");
    /// A unit that observes from another square than its own counts as standing there.
    pub const OBSERVES_AT_ORIGIN: Self = Self::new("lets a unit observe from another square");
    /// A unit that moves as another kind still counts as its own, as it paralyses or lends.
    pub const KEEPS_KINDS: Self =
        Self::new("lets a unit move as another kind and count as its own");
    /// A royal piece may turn into a king. One on the king's square of the diagram may then castle.
    pub const RESTORES_KINGS: Self = Self::new("turns a royal piece into a king");
    /// The diagram may have a check to the side that is not to move.
    pub const ALLOWS_IDLE_CHECK: Self = Self::new("lets the side that is not to move be in check");
    /// A side may pass instead of moving.
    pub const LETS_PASS: Self = Self::new("gives passing a meaning of its own");
    /// An attribute that a pawn may take on as it promotes.
    pub const COMES_WITH_PROMOTION: Self = Self::new("may come with a promotion");

    /// An attribute that notation leaves out before a unit, and writes after a move that gives it.
    pub const WRITTEN_AFTER_MOVES: Self = Self::new("is written after a move");

    /// A property of one's own. `phrase` is its identity, and ends the message of a refusal:
    /// "A is not defined with B, which ...".
    pub const fn new(phrase: &'static str) -> Self {
        Self(phrase)
    }
}

impl fmt::Display for Property {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.0)
    }
}
