/// What a rule leaves as it is in orthodox chess. A shortcut asks for these, never for a rule by
/// name. Selecting among the legal moves, as a Maximummer does, breaks none of them, so a
/// shortcut that counts on one particular move being playable must also ask `Rules::selects`.
///
/// Some include weaker ones. A rule that breaks one is taken to break those too, unless it adds
/// them back. A *direct* move is one that empties one square and fills another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guarantees(u32);

const QUIET_MOVERS_KEEP_KIND: u32 = 1 << 14;
const CAPTURERS_KEEP_KIND: u32 = 1 << 15;

impl Guarantees {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u32::MAX);

    /// A side is in check only if an enemy unit's own table attacks its royal unit. A rule that
    /// breaks this may still tell which moves can check, through `Builder::checkers`.
    pub const CHECKS_NEED_ATTACKS: Self = Self(1);
    /// Every such attack is a check.
    pub const ATTACKS_ARE_CHECKS: Self = Self(1 << 1);
    /// A side without a legal move is mated if in check, and otherwise stalemated.
    pub const ORTHODOX_ENDINGS: Self = Self(1 << 2);

    /// A step without a capture only shifts its unit, which promotes if it is a pawn. This and all
    /// that follows about effects may fail where the rule says so through `Builder::unsettled`.
    pub const PLAIN_QUIET_MOVES: Self =
        Self(1 << 3 | QUIET_MOVERS_KEEP_KIND).and(Self::LOCAL_QUIET_MOVES);
    /// A capture does the same, and removes its victim for good.
    pub const PLAIN_CAPTURES: Self =
        Self(1 << 4 | CAPTURERS_KEEP_KIND).and(Self::LOCAL_CAPTURES).and(Self::NO_NEW_ATTACKERS);
    pub const PLAIN_EFFECTS: Self = Self::PLAIN_QUIET_MOVES.and(Self::PLAIN_CAPTURES);
    /// Beyond a plain move, a direct quiet one changes only its own unit, on its arrival square. It
    /// does not make it royal, and a royal unit stays royal and of its colour.
    pub const LOCAL_QUIET_MOVES: Self = Self(1 << 5);
    /// The same for a direct capture.
    pub const LOCAL_CAPTURES: Self = Self(1 << 6);
    pub const LOCAL_EFFECTS: Self = Self::LOCAL_QUIET_MOVES.and(Self::LOCAL_CAPTURES);
    /// A unit that ends a direct move on its arrival square keeps its kind, promotion aside.
    pub const MOVERS_KEEP_KIND: Self = Self(QUIET_MOVERS_KEEP_KIND | CAPTURERS_KEEP_KIND);
    /// With no neutral unit about, a direct capture leaves its side only units that a plain one
    /// would, empties no more squares, and leaves the enemy's royal unit where it is.
    pub const NO_NEW_ATTACKERS: Self = Self(1 << 7);

    /// Every move is in the table of its unit's own kind, or is orthodox castling.
    pub const NO_NEW_MOVES: Self =
        Self(1 << 8).and(Self::TABLE_MOVES).and(Self::NO_NEW_VICTIMS).and(Self::ORTHODOX_CASTLING);
    /// Every move is in the table of some kind, from some square, or is a castling.
    pub const TABLE_MOVES: Self = Self(1 << 9).and(Self::NO_SWAPS);
    /// No move is a swap.
    pub const NO_SWAPS: Self = Self(1 << 10);
    /// Every castling is an orthodox one.
    pub const ORTHODOX_CASTLING: Self = Self(1 << 16);
    /// A unit captures only what its own table lets it.
    pub const NO_NEW_VICTIMS: Self = Self(1 << 11);

    /// Every move in the table of its unit's kind is legal, unless it leaves its side in check.
    pub const NO_LOST_MOVES: Self = Self(1 << 12).and(Self::FREE_QUIET_MOVES);
    /// That holds for those that capture nothing.
    pub const FREE_QUIET_MOVES: Self = Self(1 << 13);

    /// For a rule that takes moves and checks away, and does nothing else.
    pub const ONLY_RESTRICTS: Self =
        Self::ALL.except(Self::ATTACKS_ARE_CHECKS).except(Self::NO_LOST_MOVES);
    /// For a rule that lets units move as other kinds or from other squares, and does nothing else.
    pub const ONLY_LENDS: Self = Self::PLAIN_EFFECTS
        .and(Self::TABLE_MOVES)
        .and(Self::ORTHODOX_CASTLING)
        .and(Self::ORTHODOX_ENDINGS);
    /// For a rule that changes the unit that moves, and does nothing else.
    pub const ONLY_CHANGES_MOVERS: Self =
        Self::ALL.except(Self::PLAIN_EFFECTS).and(Self::LOCAL_EFFECTS);

    /// These and those.
    pub const fn and(self, more: Self) -> Self {
        Self(self.0 | more.0)
    }

    /// What two rules both preserve.
    pub(super) const fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub const fn except(self, broken: Self) -> Self {
        Self(self.0 & !broken.0)
    }

    #[inline]
    pub const fn include(self, wanted: Self) -> bool {
        self.0 & wanted.0 == wanted.0
    }

    /// Whether a move that is judged without being played may change its unit's kind.
    pub(super) const fn let_kinds_change(self) -> bool {
        self.include(Self::LOCAL_QUIET_MOVES) && self.0 & QUIET_MOVERS_KEEP_KIND == 0
            || self.include(Self::LOCAL_CAPTURES) && self.0 & CAPTURERS_KEEP_KIND == 0
    }
}
