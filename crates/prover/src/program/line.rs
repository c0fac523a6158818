//! The shape of the lines in help and series play: who moves when, and how the play ends.

use fairyland_pieces::Side;

use super::test::{SideGoal, TestId};
use crate::slice::Slice;
use crate::targets::Objective;

/// How a line ends, once its free moves are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum LineEnd {
    /// The side plays a move that reaches the goal.
    Goal(SideGoal),
    /// The side has moves, and each reaches the goal.
    Compelled(SideGoal),
    /// Any other test holds, with this side to move.
    Test(Side, TestId),
}

impl LineEnd {
    #[inline]
    pub(crate) fn side(self) -> Side {
        match self {
            Self::Goal(goal) | Self::Compelled(goal) => goal.side,
            Self::Test(side, _) => side,
        }
    }
}

/// One free move of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ply {
    pub(crate) mover: Side,
    /// What must hold before it.
    pub(crate) constraint: Option<TestId>,
    /// What must also hold before it, and is shown beside it.
    pub(crate) beside: Option<TestId>,
    /// What must hold after it.
    pub(crate) requirement: Option<TestId>,
    /// The same, but so costly that it is asked only once the line is known to go on.
    pub(crate) late_requirement: Option<TestId>,
    /// Whether it may check though its side moves again, and what must then hold after the parry.
    pub(crate) parry: Option<Option<TestId>>,
}

/// All lines of one length. Where one side moves twice running, the other's turn is skipped; if it
/// is in check, it parries in a parry series, and otherwise the line is dead.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    /// The moves before the end. Parries are not counted.
    pub(crate) plies: Vec<Ply>,
    pub(crate) end: LineEnd,
    pub(crate) has_parries: bool,
    /// Whether the side that was to move where it starts does not move first.
    pub(crate) opens_with_pass: bool,
    /// The numbers of moves played after which the numbering starts again.
    pub(crate) restarts: Vec<usize>,
    /// By moves played: a tag for the table, the same in lines that end alike.
    tags: Vec<u32>,
    /// By moves played: the most that each side has left, with parries and the last move.
    left: Vec<[u32; 2]>,
}

impl Line {
    pub(super) fn new(
        side: Side,
        plies: Vec<Ply>,
        end: LineEnd,
        restarts: Vec<usize>,
        tags: Vec<u32>,
    ) -> Self {
        let (mut so_far, mut next) = ([0; 2], end.side());
        so_far[next] = 1;
        let mut left = vec![so_far];
        for ply in plies.iter().rev() {
            so_far[ply.mover] += 1;
            so_far[!ply.mover] += u32::from(ply.parry.is_some() && next == ply.mover);
            left.push(so_far);
            next = ply.mover;
        }
        left.reverse();
        let has_parries = plies.iter().any(|ply| ply.parry.is_some());
        let opens_with_pass = next != side;
        Self { plies, end, has_parries, opens_with_pass, restarts, tags, left }
    }

    /// The number of half-moves, with one for the end.
    pub(crate) fn length(&self) -> u32 {
        self.plies.len() as u32 + 1
    }

    /// Who moves once `played` moves are made.
    #[inline]
    pub(crate) fn mover(&self, played: usize) -> Side {
        self.plies.get(played).map_or(self.end.side(), |ply| ply.mover)
    }

    /// The goal that the next move must at once compel the other side to reach, if so.
    #[inline]
    pub(crate) fn compels_after(&self, played: usize) -> Option<SideGoal> {
        let LineEnd::Compelled(goal) = self.end else { return None };
        (played + 1 == self.plies.len() && goal.side != self.plies[played].mover).then_some(goal)
    }

    /// Whether the positions after `played` moves are those by which lines are sliced: the last in
    /// which every move is tried. Most of a blind search lies below them, and little of that twice.
    #[inline]
    pub(crate) fn is_cut_after(&self, played: usize) -> bool {
        let is_compelled = matches!(self.end, LineEnd::Compelled(_));
        played + 1 + usize::from(is_compelled) == self.plies.len()
    }

    #[inline]
    pub(crate) fn moves_left(&self, played: usize) -> [u32; 2] {
        self.left[played]
    }

    /// How many free moves follow the first `played`, if they are all the other side's than the last.
    #[inline]
    pub(crate) fn losers_series(&self, played: usize) -> Option<u32> {
        let (left, winner) = (self.left[played], self.end.side());
        (left[winner] == 1).then_some(left[!winner])
    }

    /// What is left to do after `played` moves, if the goal leaves a side without a move.
    pub(crate) fn objective(&self, played: usize, slice: Option<Slice>) -> Option<Objective> {
        let (LineEnd::Goal(goal) | LineEnd::Compelled(goal)) = self.end else { return None };
        let ending = goal.ending()?;
        let (first, moves) = (self.mover(played), self.moves_left(played));
        let mut opening = played..played + moves[first] as usize;
        let is_idle = !self.has_parries && opening.all(|at| self.mover(at) == first);
        let (loser, idle) = (!goal.side, is_idle.then_some(!first));
        Some(Objective { ending, loser, moves, idle, slice })
    }

    #[inline]
    pub(crate) fn tag(&self, played: usize) -> u32 {
        self.tags[played]
    }
}
