//! A closer look at one target than the sum of its distances gives: `hunt` asks whether its
//! captures can be made, and `way` whether its units can get past the others.
//!
//! Both are small searches over a relaxed game. One that takes too long lets the target pass.

use fairyland_grid::internal::SquareSet;

use super::cast::Actor;
use super::distances::{Distances, Fate};

/// The most steps of one audit.
const PATIENCE: i32 = 80;

/// An audit costs about as much as visiting this many positions.
pub(super) const AUDIT_WORK: u32 = 6;

pub(super) struct Audit<'a, 'r, S> {
    pub(super) distances: &'a mut Distances<'r, S>,
    pub(super) actors: &'a [Actor],
    pub(super) fates: &'a [Fate],
    /// The moves that each side has beyond the sum of its distances.
    pub(super) spare: [i32; 2],
    patience: i32,
}

impl<'a, 'r, S: SquareSet> Audit<'a, 'r, S> {
    /// False only if `moves` cannot fulfil the fates. No capture en passant may be on offer.
    pub(super) fn passes(
        distances: &'a mut Distances<'r, S>,
        actors: &'a [Actor],
        fates: &'a [Fate],
        moves: [u32; 2],
    ) -> bool {
        let spare = spare(distances, actors, fates, moves);
        let mut audit = Self { distances, actors, fates, spare, patience: PATIENCE };
        spare.iter().all(|&spare| spare >= 0) && audit.can_make_captures() && audit.can_find_ways()
    }

    /// Whether the distances alone fit in `moves`.
    pub(super) fn adds_up(
        distances: &Distances<S>,
        actors: &[Actor],
        fates: &[Fate],
        moves: [u32; 2],
    ) -> bool {
        spare(distances, actors, fates, moves).iter().all(|&spare| spare >= 0)
    }

    /// The units on the board, with their fates.
    #[inline(always)]
    pub(super) fn units(&self) -> impl Iterator<Item = (&'a Actor, Fate)> + use<'a, S> {
        self.actors.iter().zip(self.fates.iter().copied()).filter(|(actor, _)| !actor.is_captured)
    }

    #[inline(always)]
    pub(super) fn distance(&self, actor: &Actor, fate: Fate) -> i32 {
        self.distances.get(actor.row, fate).into()
    }

    /// Counts a step, and says whether there have been too many.
    #[inline(always)]
    pub(super) fn gives_up(&mut self) -> bool {
        self.patience -= 1;
        self.patience < 0
    }
}

fn spare<S: SquareSet>(
    distances: &Distances<S>,
    actors: &[Actor],
    fates: &[Fate],
    moves: [u32; 2],
) -> [i32; 2] {
    let mut spare = moves.map(|moves| moves as i32);
    for (actor, &fate) in actors.iter().zip(fates).filter(|(actor, _)| !actor.is_captured) {
        spare[actor.side] -= i32::from(distances.get(actor.row, fate));
    }
    spare
}
