use std::ops::BitAnd;

/// What a rule leaves as it is in orthodox chess. A shortcut asks for these, never for a rule by
/// name. Selecting among the legal moves, as a Maximummer does, breaks none of them, so a
/// shortcut that counts on one particular move being playable must also ask `Rules::selects`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guarantees(u8);

impl Guarantees {
    pub const NONE: Self = Self(0);
    /// A side is in check only if an enemy unit's own table attacks its royal unit.
    pub const CHECKS_NEED_ATTACKS: Self = Self(1);
    /// Every such attack is a check.
    pub const ATTACKS_ARE_CHECKS: Self = Self(2);
    /// A move without a capture only shifts its unit, which promotes if it is a pawn. It may do
    /// more in positions that the rule reports through `Builder::unsettled`.
    pub const PLAIN_QUIET_MOVES: Self = Self(4);
    /// A capture does the same, and removes its victim for good.
    pub const PLAIN_CAPTURES: Self = Self(8);
    /// Every move is in the table of its unit's own kind, or is orthodox castling.
    pub const NO_NEW_MOVES: Self = Self(16);
    /// Every such move is legal, unless it leaves its side in check. Who breaks this is taken to
    /// break `FREE_KING_STEPS` too, unless it adds that back.
    pub const NO_LOST_MOVES: Self = Self(32);
    /// A side without a legal move is mated if in check, and otherwise stalemated.
    pub const ORTHODOX_ENDINGS: Self = Self(64);
    /// A royal unit's moves to empty squares are legal, unless they leave it in check.
    pub const FREE_KING_STEPS: Self = Self(128);
    pub const ALL: Self = Self(255);

    pub const PLAIN_EFFECTS: Self = Self::PLAIN_QUIET_MOVES.and(Self::PLAIN_CAPTURES);
    /// For a rule that takes moves and checks away, and does nothing else.
    pub const ONLY_RESTRICTS: Self =
        Self::ALL.except(Self::ATTACKS_ARE_CHECKS).except(Self::NO_LOST_MOVES);

    /// These and those.
    pub const fn and(self, more: Self) -> Self {
        Self(self.0 | more.0)
    }

    pub const fn except(self, broken: Self) -> Self {
        let implied =
            if broken.include(Self::NO_LOST_MOVES) { Self::FREE_KING_STEPS } else { Self::NONE };
        Self(self.0 & !broken.0 & !implied.0)
    }

    #[inline]
    pub const fn include(self, wanted: Self) -> bool {
        self.0 & wanted.0 == wanted.0
    }
}

/// What two rules both preserve.
impl BitAnd for Guarantees {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
