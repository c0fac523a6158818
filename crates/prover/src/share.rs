//! How a problem is divided among runs that share no memory.
//!
//! Direct, self and reflex play is dealt out by first move. That serves badly for help and series
//! play, where other first moves lead to the same positions and the same targets. There a run does
//! many tasks, but only for its *slice* of the lines, and the slices are united afterwards.
//!
//! Saved work depends on this division, so a change to it is a new version of that format.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;
use fairyland_rules::internal::{Rules, Sight, State};
use serde::{Deserialize, Serialize};

use crate::Goal;
use crate::search::{Finale, Line};

/// All slices of a task search its early moves, so more of them would gain little. Further runs
/// form groups, which take different first moves.
pub(crate) const MOST_SLICES: usize = 8;
/// Lines of fewer half-moves meet in too few positions to be worth slicing.
const SLICED_FROM: u32 = 5;
/// From this many half-moves on, charting and pursuing the targets is most of the work.
const BY_ENDING_FROM: u32 = 7;

const GOLDEN: u32 = 0x9E37_79B9;

/// One run's share of a problem.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share {
    index: usize,
    count: usize,
    cut: Option<Cut>,
}

/// What tells the slice that a line belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Cut {
    /// The losing king's final square, and the lowest square from which it is in check. That
    /// divides the targets.
    Ending,
    /// The occupied squares of a late position: see [`Line::is_cut_after`]. That divides a blind search.
    Position,
}

/// Some of the lines of a task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Slice {
    pub(crate) cut: Cut,
    pub(crate) index: usize,
    pub(crate) count: usize,
}

/// A hash of the occupied squares, which is quick to update.
#[derive(Clone, Copy)]
pub(crate) struct Footprint(u32);

impl Footprint {
    pub(crate) fn of<S: SquareSet>(occupied: S) -> Self {
        Self(occupied.iter().map(Self::weight).fold(0, u32::wrapping_add))
    }

    /// That after a unit has gone to an empty square.
    #[inline]
    pub(crate) fn after(self, from: Sq, to: Sq) -> Self {
        Self(self.0.wrapping_sub(Self::weight(from)).wrapping_add(Self::weight(to)))
    }

    #[inline]
    fn weight(square: Sq) -> u32 {
        let spread = (u32::from(square) + 1).wrapping_mul(GOLDEN);
        (spread ^ spread >> 15).wrapping_mul(GOLDEN)
    }
}

impl Cut {
    /// One cut serves all `lines` of a problem, since they store their failures in one table.
    pub(crate) fn of<S: SquareSet>(lines: &[Line], goal: Goal, rules: &Rules<S>) -> Option<Self> {
        let longest = lines.iter().max_by_key(|line| line.length())?;
        let has_targets = matches!(longest.finale, Finale::Goal(_))
            && longest.quest(goal, 0, None).is_some_and(|quest| quest.can_be_charted(rules));
        match longest.length() {
            BY_ENDING_FROM.. if has_targets => Some(Self::Ending),
            SLICED_FROM.. => Some(Self::Position),
            _ => None,
        }
    }
}

impl Share {
    /// Share `index` of `count`, from 0.
    pub(crate) fn new(index: usize, count: usize, cut: Option<Cut>) -> Self {
        Self { index, count, cut: cut.filter(|_| count > 1) }
    }

    fn groups(self) -> usize {
        self.count.div_ceil(MOST_SLICES)
    }

    /// Whether the run has any work on this task, which may be one of help or series play.
    pub(crate) fn includes(self, task: usize, has_lines: bool) -> bool {
        let takers = if has_lines && self.cut.is_some() { self.groups() } else { self.count };
        task % takers == self.index % takers
    }

    /// The lines that it looks for, unless that is all.
    pub(crate) fn slice(self) -> Option<Slice> {
        let groups = self.groups();
        let count = (self.count - self.index % groups).div_ceil(groups);
        self.cut.map(|cut| Slice { cut, index: self.index / groups, count })
    }
}

impl Slice {
    fn takes(self, hash: u32) -> bool {
        (u64::from(hash) * self.count as u64) >> 32 == self.index as u64
    }

    /// False if no line of the slice has a position with this footprint at its cut.
    #[inline]
    pub(crate) fn has_position(self, footprint: Footprint) -> bool {
        self.cut != Cut::Position || self.takes(footprint.0)
    }

    /// False if no line of the slice ends with the king and the lowest checking unit there. A side
    /// without a king counts as having it on square 0.
    pub(crate) fn has_ending(self, king: Sq, checker: Option<Sq>) -> bool {
        let pair = u32::from(king) + 257 * checker.map_or(0, u32::from);
        // Multiples of the golden ratio put neighbouring squares, which cost alike, far apart.
        self.cut != Cut::Ending || self.takes(pair.wrapping_mul(GOLDEN))
    }

    /// Whether the goal that `winner` has just reached ends a line of the slice.
    pub(crate) fn has_goal<S: SquareSet>(self, state: &mut State<'_, S>, winner: Side) -> bool {
        let king = state.king(!winner);
        let checker = king.and_then(|king| state.observers(winner, king, Sight::Geometry).first());
        self.has_ending(king.unwrap_or(0), checker)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn every_slice_of_every_task_goes_to_one_share() {
        for (count, task) in (2..40).flat_map(|count| (0..12).map(move |task| (count, task))) {
            let shares = (0..count).map(|index| Share::new(index, count, Some(Cut::Position)));
            let takers = shares.filter(|share| share.includes(task, true));
            let slices: Vec<Slice> = takers.filter_map(Share::slice).collect();
            let whole = |index| Slice { cut: Cut::Position, index, count: slices.len() };
            assert_eq!(slices, (0..slices.len()).map(whole).collect::<Vec<_>>());
            assert!((1..=MOST_SLICES).contains(&slices.len()));
        }
    }
}
