use fairyland_grid::internal::Sq;
use fairyland_pieces::Side;

use super::{Candidate, Man};

const MOST_CHOICES: usize = 7;

/// A move being played, as its effects see it.
#[derive(Clone, Debug)]
pub struct Turn {
    pub side: Side,
    pub candidate: Candidate,
    /// The moving unit as it was before the move.
    pub mover: Man,
    pub victim: Option<Man>,
    /// Where the moving unit now stands. An effect that shifts or removes it says so here.
    pub arrival: Option<Sq>,
    /// Whether the moving unit has promoted.
    pub promoted: bool,
    /// Whether the move is played only to learn if a capture would be possible.
    pub is_trial: bool,
    made: usize,
    last_branches: [u8; MOST_CHOICES],
}

impl Turn {
    #[inline]
    pub(super) fn new(side: Side, candidate: Candidate, mover: Man, victim: Option<Man>) -> Self {
        Self {
            side,
            candidate,
            mover,
            victim,
            arrival: Some(candidate.from),
            promoted: false,
            is_trial: false,
            made: 0,
            last_branches: [0; MOST_CHOICES],
        }
    }

    /// Branches the move `count` ways, from 1 to 256, and says which branch is being played.
    /// The move is played again from its start for each of the others.
    pub fn choose(&mut self, count: usize) -> usize {
        assert!((1..=256).contains(&count), "a choice has 1 to 256 branches");
        if count == 1 {
            return 0;
        }
        assert!(self.made < MOST_CHOICES, "a move makes at most {MOST_CHOICES} choices");
        self.last_branches[self.made] = (count - 1) as u8;
        self.made += 1;
        self.candidate.choices[self.made - 1].into()
    }

    /// As [`choose`](Self::choose), where `chooser` may be the opponent. Any later choice of this
    /// move is then the opponent's too.
    pub fn choose_for(&mut self, chooser: Side, count: usize) -> usize {
        if chooser != self.side && count > 1 && !self.candidate.is_contested() {
            self.candidate.choices[MOST_CHOICES] = self.made as u8 + 1;
        }
        self.choose(count)
    }

    /// The same candidate set to its next branch, if one is left.
    #[inline]
    pub(super) fn next_branch(&self) -> Option<Candidate> {
        let mut next = self.candidate;
        let open = (0..self.made).rfind(|&at| next.choices[at] < self.last_branches[at])?;
        next.choices[open] += 1;
        next.choices[open + 1..].fill(0);
        Some(next)
    }
}
