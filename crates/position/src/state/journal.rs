//! The elementary effects. Each is written to the journal, from which undo and notation work.

use fairyland_grid::internal::{Sq, SquareSet};

use crate::Cause;
use crate::board::placement::Rights;
use crate::{PackedUnit, Slot, State};

/// One elementary change, as the journal keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Entry {
    /// `unit` has gone from one square to another.
    Shift { from: Sq, to: Sq, unit: PackedUnit, cause: Cause },
    /// `unit` has left the board from `square`.
    Remove { square: Sq, unit: PackedUnit, cause: Cause },
    /// `unit` has appeared on `square`.
    Add { square: Sq, unit: PackedUnit, cause: Cause },
    /// `units` stood on `squares` before.
    Swap { squares: [Sq; 2], units: [PackedUnit; 2], cause: Cause },
    /// The unit on `square` has changed.
    Replace { square: Sq, before: PackedUnit, after: PackedUnit, cause: Cause },
    /// `square` has become a hole.
    Hole { square: Sq },
    /// A slot of memory has changed.
    Remember { slot: Slot, before: u32 },
}

/// What undoing one move restores outright.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub(super) sum: u128,
    rights: Rights,
    start: usize,
}

impl<S: SquareSet> State<'_, S> {
    /// Starts a group of effects that [`undo`](Self::undo) takes back together.
    #[inline(always)]
    pub fn begin(&mut self) {
        self.frames.push(Frame { sum: self.sum, rights: self.rights, start: self.journal.len() });
    }

    /// Takes back the last move, skipped turn or group of effects.
    #[inline(always)]
    pub fn undo(&mut self) {
        let Some(frame) = self.frames.pop() else { return };
        let board = &mut self.placement;
        for entry in self.journal[frame.start..].iter().rev() {
            match *entry {
                Entry::Shift { from, to, unit, .. } => board.slide_unkeyed(to, from, unit),
                Entry::Remove { square, unit, .. } => board.set_unkeyed(square, unit, unit),
                _ => Self::undo_rare(board, *entry),
            }
        }
        self.journal.truncate(frame.start);
        (board.sum, board.rights) = (frame.sum, frame.rights);
    }

    #[inline(never)]
    fn undo_rare(board: &mut crate::Placement<S>, entry: Entry) {
        let mut restore = |square, unit| {
            board.lift(square);
            board.put(square, unit);
        };
        match entry {
            Entry::Replace { square, before, .. } => restore(square, before),
            Entry::Swap { squares, units, .. } => {
                (0..2).for_each(|at| restore(squares[at], units[at]))
            }
            Entry::Add { square, unit, .. } => board.set_unkeyed(square, unit, PackedUnit::NONE),
            Entry::Hole { square } => board.holes ^= S::of(square),
            Entry::Remember { slot, before } => _ = board.store(slot, before),
            Entry::Shift { .. } | Entry::Remove { .. } => unreachable!("undone by the caller"),
        }
    }

    /// The effects of the move being played, or last played.
    #[inline]
    pub fn effects(&self) -> &[Entry] {
        &self.journal[self.frames.last().map_or(0, |frame| frame.start)..]
    }

    /// A copy of the position before the move being played, or last played.
    #[must_use]
    pub fn before_move(&self) -> Self {
        let mut earlier = Self::at(self.rules, self.placement.clone());
        earlier.journal.extend_from_slice(self.effects());
        earlier.frames.extend(self.frames.last().map(|&frame| Frame { start: 0, ..frame }));
        earlier.undo();
        earlier
    }

    /// The squares that held a unit before that move.
    pub fn occupied_before_move(&self) -> S {
        self.effects().iter().fold(self.occupied(), |occupied, entry| match *entry {
            Entry::Shift { from, to, .. } => occupied ^ S::of(from) ^ S::of(to),
            Entry::Remove { square, .. } | Entry::Add { square, .. } => occupied ^ S::of(square),
            _ => occupied,
        })
    }

    /// Where the unit that stood on `square` before that move stands now, unless it has left the
    /// board.
    pub fn destination_of(&self, square: Sq) -> Option<Sq> {
        self.effects().iter().try_fold(square, |square, entry| match *entry {
            Entry::Shift { from, to, .. } if from == square => Some(to),
            Entry::Swap { squares: [one, other] | [other, one], .. } if one == square => {
                Some(other)
            }
            Entry::Remove { square: emptied, .. } if emptied == square => None,
            _ => Some(square),
        })
    }

    /// Shifts a unit to an empty square, or to its own. A king or rook that is reborn or transferred
    /// may castle again.
    #[inline(always)]
    pub fn shift(&mut self, from: Sq, to: Sq, cause: Cause) {
        debug_assert!(self.occupied().has(from) && (from == to || !self.occupied().has(to)));
        let unit = self.placement.slide(from, to);
        self.journal.push(Entry::Shift { from, to, unit, cause });
        self.revoke_castling(from);
        if matches!(cause, Cause::Rebirth | Cause::Transfer) {
            self.grant_castling(to);
        }
    }

    /// Takes a unit off the board, and returns it.
    #[inline(always)]
    pub fn remove(&mut self, square: Sq, cause: Cause) -> PackedUnit {
        debug_assert!(self.occupied().has(square));
        let unit = self.placement.lift(square);
        self.journal.push(Entry::Remove { square, unit, cause });
        self.revoke_castling(square);
        unit
    }

    /// Adds a unit on an empty square. A king or rook that appears at home may castle.
    #[inline]
    pub fn add(&mut self, square: Sq, unit: PackedUnit, cause: Cause) {
        debug_assert!(!self.occupied().has(square));
        self.placement.put(square, unit);
        self.journal.push(Entry::Add { square, unit, cause });
        self.grant_castling(square);
    }

    /// Changes a unit's kind, colour or attributes. A new rook at home may castle, and a royal
    /// unit keeps the right that it had.
    #[inline]
    pub fn replace(&mut self, square: Sq, after: PackedUnit, cause: Cause) {
        let before = self.placement.lift(square);
        self.placement.put(square, after);
        self.journal.push(Entry::Replace { square, before, after, cause });
        if !after.is_royal() {
            self.revoke_castling(square);
            self.grant_castling(square);
        }
    }

    /// Lets the units on two squares change places.
    pub fn swap(&mut self, first: Sq, second: Sq, cause: Cause) {
        let units = [self.placement.lift(first), self.placement.lift(second)];
        self.placement.put(first, units[1]);
        self.placement.put(second, units[0]);
        self.journal.push(Entry::Swap { squares: [first, second], units, cause });
        self.revoke_castling(first);
        self.revoke_castling(second);
    }

    /// Makes a hole of a vacant square, so that no rule puts a unit there. The tables know only the
    /// holes of the [board](fairyland_grid::Board::holes): the caller keeps moves out of this one.
    #[inline]
    pub fn make_hole(&mut self, square: Sq) {
        debug_assert!(self.is_vacant(square));
        self.placement.add_hole(square);
        self.journal.push(Entry::Hole { square });
    }

    /// Changes a slot of memory.
    #[inline]
    pub fn remember(&mut self, slot: Slot, value: u32) {
        if self.recall(slot) != value {
            let before = self.placement.store(slot, value);
            self.journal.push(Entry::Remember { slot, before });
        }
    }

    /// Says that the unit on `passer` can be captured on `marks` by the next move.
    #[inline(always)]
    pub fn offer_en_passant(&mut self, passer: Sq, marks: [Sq; 2]) {
        self.placement.rights =
            Rights { castling: self.rights.castling, en_passant: true, passer, marks };
    }

    /// Takes away any right to capture en passant.
    #[inline(always)]
    pub fn withdraw_en_passant(&mut self) {
        self.placement.rights = Rights { castling: self.rights.castling, ..Rights::default() };
    }
}
