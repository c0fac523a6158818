use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;

use crate::{Candidate, PackedUnit};

/// The bits of [`Candidate::choices`] that hold choices.
pub(crate) const CHOICE_BITS: u32 = 56;

/// A move being played, as its effects see it.
#[derive(Clone, Debug)]
pub struct Turn {
    /// The side for which the unit moves.
    pub side: Side,
    /// The side whose turn it is. That is `side`, unless a rule lets it move an enemy's unit.
    pub player: Side,
    /// The move, with the choices made so far.
    pub candidate: Candidate,
    /// The moving unit as it was before the move.
    pub mover: PackedUnit,
    /// The unit that it captures.
    pub victim: Option<PackedUnit>,
    /// Where the moving unit now stands. An effect that shifts or removes it says so here. A swap
    /// is no journey, and has none of a journey's effects, so it leaves `None`.
    pub arrival: Option<Sq>,
    /// Whether the moving unit has promoted.
    pub promoted: bool,
    /// Whether the move is played only to learn if a capture would be possible.
    pub is_trial: bool,
    /// Which leg of the move this is, from 1: see [`State::play_on`](crate::State::play_on).
    pub legs: u8,
    /// Whether a choice found no room. It then took its first branch, and the move is given up.
    pub(crate) has_overflowed: bool,
    /// How many bits the choices so far take up.
    used: u32,
    /// The lowest bit of each choice.
    starts: u64,
    /// The choices, were each at its last branch.
    last_branches: u64,
}

impl Turn {
    #[inline]
    pub(crate) fn new(
        player: Side,
        candidate: Candidate,
        mover: PackedUnit,
        victim: Option<PackedUnit>,
    ) -> Self {
        Self {
            side: mover.acts_for(player),
            player,
            candidate,
            mover,
            victim,
            arrival: Some(candidate.from),
            promoted: false,
            is_trial: false,
            legs: 1,
            has_overflowed: false,
            used: 0,
            starts: 0,
            last_branches: 0,
        }
    }

    /// The side that loses the victim. That is the opponent, unless a rule lets a side take its own.
    #[inline]
    pub fn loser(&self) -> Side {
        self.victim.map_or(!self.side, |victim| victim.acts_for(!self.side))
    }

    /// `leg` as the next part of this move, whose choices it goes on with.
    pub(crate) fn continued(&self, leg: Self) -> Self {
        Self {
            candidate: Candidate { choices: self.candidate.choices, ..leg.candidate },
            mover: leg.mover,
            victim: leg.victim,
            arrival: leg.arrival,
            promoted: false,
            legs: self.legs + 1,
            ..*self
        }
    }

    /// Takes over the choices and the arrival of a later leg.
    pub(crate) fn catch_up(&mut self, leg: Self) {
        let candidate = Candidate { choices: leg.candidate.choices, ..self.candidate };
        *self = Self { candidate, mover: self.mover, victim: self.victim, ..leg };
    }

    /// Branches the move `count` ways, one or more, and says which branch is being played.
    /// The move is played again from its start for each of the others.
    #[inline]
    pub fn choose(&mut self, count: usize) -> usize {
        let last = count as u64 - 1;
        self.reserve(u64::BITS - last.leading_zeros(), last) as usize
    }

    /// Branches over `squares`, and over choosing none if that is allowed or they are empty. The
    /// square itself is recorded, so the choice means the same in another position.
    #[inline]
    pub fn choose_square<S: SquareSet>(&mut self, squares: S, may_decline: bool) -> Option<Sq> {
        const NONE: u64 = 1 << Sq::BITS;
        let start = self.used;
        let last = if may_decline || squares.none() { NONE } else { squares.highest().into() };
        let asked = self.reserve(Sq::BITS + 1, last);
        let square = squares.iter().find(|&square| u64::from(square) >= asked);
        if self.has_overflowed {
            return square;
        }
        let change = (asked ^ square.map_or(NONE, u64::from)) << start;
        self.candidate.choices =
            (u64::from_le_bytes(self.candidate.choices) ^ change).to_le_bytes();
        square
    }

    /// Takes the next `width` bits for a choice that runs up to `last`, and reads them.
    #[inline]
    fn reserve(&mut self, width: u32, last: u64) -> u64 {
        let start = self.used;
        if start + width > CHOICE_BITS {
            self.has_overflowed = true;
            return 0;
        }
        self.used += width;
        self.starts |= u64::from(width > 0) << start;
        self.last_branches |= last << start;
        self.candidate.choice_bits() >> start & ((1 << width) - 1)
    }

    /// As [`choose`](Self::choose), where `chooser` may be the opponent. Any later choice of this
    /// move is then the opponent's too.
    pub fn choose_for(&mut self, chooser: Side, count: usize) -> usize {
        if chooser != self.side && count > 1 && !self.candidate.is_contested() {
            self.candidate.choices[7] = self.used as u8 + 1;
        }
        self.choose(count)
    }

    /// The same candidate set to its next branch, if one is left.
    #[inline]
    pub(crate) fn next_branch(&self) -> Option<Candidate> {
        let chosen = self.candidate.choice_bits();
        let through_open = (2 << (chosen ^ self.last_branches).checked_ilog2()?) - 1;
        let start = (self.starts & through_open).ilog2();
        let end = ((self.starts & !through_open) | 1 << self.used).trailing_zeros();
        let next = (chosen & ((1 << end) - 1)) + (1 << start);
        Some(Candidate { choices: next.to_le_bytes(), ..self.candidate })
    }
}
