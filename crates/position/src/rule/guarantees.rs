use std::ops::{BitOr, BitOrAssign};

bitflags::bitflags! {
    /// Private, so that no rule can claim all of them, and with that those that come later.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    struct Bits: u64 {
        const CHECKS_NEED_ATTACKS = 1;
        const ATTACKS_ARE_CHECKS = 1 << 1;
        const ORTHODOX_ENDINGS = 1 << 2;
        const PLAIN_QUIET_MOVES = 1 << 3;
        const PLAIN_CAPTURES = 1 << 4;
        const LOCAL_QUIET_MOVES = 1 << 5;
        const LOCAL_CAPTURES = 1 << 6;
        const QUIET_MOVERS_KEEP_KIND = 1 << 7;
        const CAPTURERS_KEEP_KIND = 1 << 8;
        const NO_NEW_ATTACKERS = 1 << 9;
        const NO_NEW_MOVES = 1 << 10;
        const TABLE_MOVES = 1 << 11;
        const NO_SWAPS = 1 << 12;
        const ORTHODOX_CASTLING = 1 << 13;
        const NO_NEW_VICTIMS = 1 << 14;
        const OWN_POWERS = 1 << 15;
        const NO_LOST_MOVES = 1 << 16;
        const FREE_QUIET_MOVES = 1 << 17;
        const NO_VETOES = 1 << 18;
        const FIXED_GEOMETRY = 1 << 19;
        const FREE_ROYAL_MOVES = 1 << 20;
        const POWERS_BY_PLACE = 1 << 21;
        const FREE_CHECKLESS_MOVES = 1 << 22;
    }
}

/// What a rule leaves as it is in orthodox chess. A shortcut asks for these, never for a rule by
/// name. A rule claims each by naming it, joined with `|`, so one that is added later is claimed by
/// nobody. Those that include others never grow.
///
/// Selecting among the legal moves breaks none of them, so a shortcut that counts on one particular
/// move being playable must also ask [`Rules::selects`](crate::Rules::selects).
///
/// A *direct* move is one that empties one square and fills another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guarantees(Bits);

impl Guarantees {
    /// Always right, and slow.
    pub const NONE: Self = Self(Bits::empty());

    /// A side is in check only if an enemy unit's own table attacks its royal unit. A rule that
    /// breaks this may still tell which moves can check, through
    /// [`Builder::checkers`](crate::Builder::checkers).
    pub const CHECKS_NEED_ATTACKS: Self = Self(Bits::CHECKS_NEED_ATTACKS);
    /// Every such attack is a check.
    pub const ATTACKS_ARE_CHECKS: Self = Self(Bits::ATTACKS_ARE_CHECKS);
    /// Both of those.
    pub const ORTHODOX_CHECKS: Self = Self::CHECKS_NEED_ATTACKS.and(Self::ATTACKS_ARE_CHECKS);
    /// A side without a legal move is mated if in check, and otherwise stalemated.
    pub const ORTHODOX_ENDINGS: Self = Self(Bits::ORTHODOX_ENDINGS);

    /// A step without a capture only shifts its unit, which promotes if it is a pawn. This and all
    /// that follows about effects may fail where the rule says so through
    /// [`Builder::unsettled`](crate::Builder::unsettled).
    pub const PLAIN_QUIET_MOVES: Self =
        Self(Bits::PLAIN_QUIET_MOVES.union(Bits::QUIET_MOVERS_KEEP_KIND))
            .and(Self::LOCAL_QUIET_MOVES);
    /// A capture does the same, and removes its victim for good.
    pub const PLAIN_CAPTURES: Self = Self(Bits::PLAIN_CAPTURES.union(Bits::CAPTURERS_KEEP_KIND))
        .and(Self::LOCAL_CAPTURES)
        .and(Self::NO_NEW_ATTACKERS);
    /// Both of those.
    pub const PLAIN_EFFECTS: Self = Self::PLAIN_QUIET_MOVES.and(Self::PLAIN_CAPTURES);
    /// Beyond a plain move, a direct quiet one changes only its own unit, on its arrival square. It
    /// does not make it royal, and a royal unit stays royal and of its colour.
    pub const LOCAL_QUIET_MOVES: Self = Self(Bits::LOCAL_QUIET_MOVES);
    /// The same for a direct capture.
    pub const LOCAL_CAPTURES: Self = Self(Bits::LOCAL_CAPTURES);
    /// Both of those.
    pub const LOCAL_EFFECTS: Self = Self::LOCAL_QUIET_MOVES.and(Self::LOCAL_CAPTURES);
    /// A unit that ends a direct move on its arrival square keeps its kind, promotion aside.
    pub const MOVERS_KEEP_KIND: Self =
        Self(Bits::QUIET_MOVERS_KEEP_KIND.union(Bits::CAPTURERS_KEEP_KIND));
    /// With no neutral unit about, a direct capture leaves its side only units that a plain one
    /// would, empties no more squares, and leaves the enemy's royal unit where it is.
    pub const NO_NEW_ATTACKERS: Self = Self(Bits::NO_NEW_ATTACKERS);

    /// Every move is in the table of its unit's own kind, or is orthodox castling.
    pub const NO_NEW_MOVES: Self = Self(Bits::NO_NEW_MOVES)
        .and(Self::TABLE_MOVES)
        .and(Self::NO_NEW_VICTIMS)
        .and(Self::ORTHODOX_CASTLING)
        .and(Self::OWN_POWERS);
    /// Every move is in the table of some kind, from some square, or is a castling.
    pub const TABLE_MOVES: Self = Self(Bits::TABLE_MOVES).and(Self::NO_SWAPS);
    /// No move is a swap.
    pub const NO_SWAPS: Self = Self(Bits::NO_SWAPS);
    /// Every castling is an orthodox one.
    pub const ORTHODOX_CASTLING: Self = Self(Bits::ORTHODOX_CASTLING);
    /// A unit captures only what its own table lets it.
    pub const NO_NEW_VICTIMS: Self = Self(Bits::NO_NEW_VICTIMS);
    /// A unit's [powers](crate::State::powers) are those of its own kind, from its own square.
    pub const OWN_POWERS: Self = Self(Bits::OWN_POWERS);
    /// A unit's powers depend only on itself, its square and its [`lender`](crate::Builder::lender),
    /// but that a power is lost while another unit stands on its origin. Every move comes from a
    /// power, or is a castling with a unit that stands in its corner.
    pub const POWERS_BY_PLACE: Self = Self(Bits::POWERS_BY_PLACE);

    /// Every move in the table of its unit's kind is legal, unless it leaves its side in check.
    pub const NO_LOST_MOVES: Self = Self(Bits::NO_LOST_MOVES).and(Self::FREE_QUIET_MOVES);
    /// That holds for those that capture nothing.
    pub const FREE_QUIET_MOVES: Self = Self(Bits::FREE_QUIET_MOVES).and(Self::FREE_CHECKLESS_MOVES);
    /// That holds for those that neither capture nor check.
    pub const FREE_CHECKLESS_MOVES: Self = Self(Bits::FREE_CHECKLESS_MOVES);
    /// Every move that a royal unit's [powers](crate::State::powers) give it from its own square is
    /// legal, unless it leaves its side in check.
    pub const FREE_ROYAL_MOVES: Self = Self(Bits::FREE_ROYAL_MOVES);
    /// No move is new, and none is lost.
    pub const ORTHODOX_MOVES: Self = Self::NO_NEW_MOVES.and(Self::NO_LOST_MOVES);
    /// What the rule forbids, it forbids before the move is played: no effect or `legal` hook of
    /// its own vetoes one.
    pub const NO_VETOES: Self = Self(Bits::NO_VETOES);
    /// Whether the rule bars a move or a check depends on that step alone, never on other units or
    /// on earlier play.
    pub const FIXED_GEOMETRY: Self = Self(Bits::FIXED_GEOMETRY);

    /// For a rule that takes moves and checks away, and does nothing else.
    pub const ONLY_RESTRICTS: Self = Self::CHECKS_NEED_ATTACKS
        .and(Self::ORTHODOX_ENDINGS)
        .and(Self::PLAIN_EFFECTS)
        .and(Self::NO_NEW_MOVES);
    /// For a rule that lets units move as other kinds or from other squares, and does nothing else.
    pub const ONLY_LENDS: Self = Self::PLAIN_EFFECTS
        .and(Self::TABLE_MOVES)
        .and(Self::ORTHODOX_CASTLING)
        .and(Self::ORTHODOX_ENDINGS);
    /// For a rule that adds effects of any kind to orthodox moves, and does nothing else.
    pub const ONLY_ADDS_EFFECTS: Self =
        Self::ORTHODOX_CHECKS.and(Self::ORTHODOX_ENDINGS).and(Self::ORTHODOX_MOVES);
    /// For a rule that changes the unit that moves, and does nothing else.
    pub const ONLY_CHANGES_MOVERS: Self = Self::ONLY_ADDS_EFFECTS.and(Self::LOCAL_EFFECTS);
    /// For a rule that sets the board, the pieces or the promotions, or selects among the legal
    /// moves, and does nothing else.
    pub const ONLY_CONFIGURES: Self = Self::ONLY_ADDS_EFFECTS
        .and(Self::PLAIN_EFFECTS)
        .and(Self::NO_VETOES)
        .and(Self::FIXED_GEOMETRY);

    /// These and those: `|` for constants.
    #[must_use]
    pub const fn and(self, more: Self) -> Self {
        Self(self.0.union(more.0))
    }

    /// These if `holds`, and otherwise none.
    #[must_use]
    pub const fn when(self, holds: bool) -> Self {
        if holds { self } else { Self::NONE }
    }

    /// Whether all of `wanted` are among these.
    #[inline]
    pub const fn include(self, wanted: Self) -> bool {
        self.0.contains(wanted.0)
    }

    /// What all of some rules preserve.
    pub(crate) fn shared_by(claims: impl Iterator<Item = Self>) -> Self {
        Self(claims.fold(Bits::all(), |shared, claim| shared & claim.0))
    }

    pub(crate) const fn without(self, broken: Self) -> Self {
        Self(self.0.difference(broken.0))
    }

    /// Whether a move that is judged without being played may change its unit's kind.
    #[inline]
    pub(crate) const fn let_kinds_change(self) -> bool {
        self.include(Self::LOCAL_QUIET_MOVES) && !self.0.contains(Bits::QUIET_MOVERS_KEEP_KIND)
            || self.include(Self::LOCAL_CAPTURES) && !self.0.contains(Bits::CAPTURERS_KEEP_KIND)
    }
}

impl BitOr for Guarantees {
    type Output = Self;

    #[inline]
    fn bitor(self, more: Self) -> Self {
        self.and(more)
    }
}

impl BitOrAssign for Guarantees {
    fn bitor_assign(&mut self, more: Self) {
        *self = self.and(more);
    }
}
