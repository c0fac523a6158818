//! How much a pattern may ask of the loser's units.
//!
//! A *stray* is one that stands where the diagram has none. Each costs a move, so short play has few,
//! and the fewer the further the king has walked. Most patterns ask for more, and are never listed.

use fairyland_grid::internal::{Sq, SquareSet};

use super::model::Model;
use super::pattern::Demand;

/// The numbers of strays that are told apart. The last stands for any number.
pub(super) const LEVELS: usize = 5;

/// By number of strays: squares of the king.
pub(super) type ByStrays<S> = [S; LEVELS];

/// The most that a position has, with the king on each square.
pub(super) struct Limits<S> {
    /// Where the loser's units other than the king stand in the diagram.
    pub(super) homes: S,
    /// Units besides the king.
    pub(super) units: u32,
    /// By the king's square.
    strays: [u8; 256],
}

impl<S: SquareSet> Limits<S> {
    pub(super) fn new(homes: S, units: u32, kings: &ByStrays<S>) -> Self {
        let mut strays = [0; 256];
        for (level, kings) in kings.iter().enumerate().skip(1) {
            let most = if level + 1 == LEVELS { u8::MAX } else { level as u8 };
            kings.iter().for_each(|king| strays[usize::from(king)] = most);
        }
        Self { homes, units, strays }
    }

    /// Whether all of `filled` but `spared` may hold a unit.
    #[inline(always)]
    pub(super) fn allow(&self, king: Sq, filled: S, spared: u32) -> bool {
        let strays = u32::from(self.strays[usize::from(king)]);
        has_at_most(filled & !self.homes, strays + spared)
            && has_at_most(filled, self.units + spared)
    }

    #[inline]
    pub(super) fn allow_demand(&self, king: Sq, demand: &Demand<S>) -> bool {
        let mut need = Need::of(demand.filled);
        demand.clauses.into_iter().for_each(|clause| need.add(clause, self.homes));
        self.allow(king, need.filled, 0)
    }
}

/// Squares that take no more units and strays to fill than some requirements take to meet.
pub(super) struct Need<S> {
    pub(super) filled: S,
    /// The squares of the requirements that are counted.
    taken: S,
}

impl<S: SquareSet> Need<S> {
    #[inline(always)]
    pub(super) fn of(filled: S) -> Self {
        Self { filled, taken: filled }
    }

    /// Sets that share no square need a unit each, which is at home if it can be.
    #[inline(always)]
    pub(super) fn add(&mut self, one_of: S, homes: S) {
        if (one_of & self.taken).none() {
            self.filled |= S::from_squares((one_of & homes).first().or(one_of.first()));
            self.taken |= one_of;
        }
    }
}

#[inline(always)]
fn has_at_most<S: SquareSet>(squares: S, most: u32) -> bool {
    match most {
        0 => squares.none(),
        1 => !squares.several(),
        _ => squares.count() <= most,
    }
}

/// Where the king is likely to be met with each number of strays, if its side has so many `moves`.
/// That only tells which patterns to derive together.
pub(super) fn expected_kings<S: SquareSet>(model: &Model<'_, S>, moves: u32) -> ByStrays<S> {
    let (rules, mut kings) = (model.rules, [S::EMPTY; LEVELS]);
    let Some(start) = rules.diagram.king(model.loser) else { return kings };
    let table = rules.table(model.loser, rules.diagram.unit_on(start).kind());
    let mut reached = S::of(start);
    for left in (0..=moves as usize).rev() {
        kings.iter_mut().take(left + 1).for_each(|kings| *kings |= reached);
        reached = reached.iter().fold(reached, |all, at| all | table.possible_arrivals(at));
    }
    kings
}
