//! Whether there are enough invisible units for what a line plainly needs of them.
//!
//! Here a unit attacks nothing, and moves as any piece could on an empty board. So every world
//! passes, and most illegal lines fail without a search through all kinds and journeys.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;
use fairyland_rules::internal::{PackedUnit, Rules};
use smallvec::SmallVec;

use super::observation::{Step, owner};

/// With more units the ways to share the clues among them are too many, and they are seldom too few.
const MOST_SUSPECTS: usize = 4;
/// A unit that may stand on more squares is taken to reach all.
const FEW_SQUARES: u32 = 6;

/// What a line shows of the invisible units, in the order of play.
#[derive(Clone, Copy, Debug)]
pub(super) enum Clue<S> {
    /// None stands on these squares.
    Clear(S),
    /// One stands on one of these.
    Present(S),
    /// A visible unit of this side arrives, and captures any that is there.
    Arrival(Side, Sq),
    /// One of this side's is captured on one of these.
    Victim(Side, S),
    /// This one becomes visible on a square. After a castling, it has not moved before.
    Revealed { unit: PackedUnit, square: Sq, is_unmoved: bool },
    /// One of this side's moves to one of these. It may capture another.
    Move(Side, S),
}

/// An invisible unit, as far as the clues have been laid to it.
#[derive(Clone, Copy, PartialEq)]
struct Suspect<S> {
    side: Option<Side>,
    is_king: bool,
    /// Where it may stand. Nowhere, once it is gone.
    squares: S,
    has_moved: bool,
    /// Whether it may have been captured unnoticed.
    may_be_gone: bool,
}

type Suspects<S> = SmallVec<[Suspect<S>; MOST_SUSPECTS]>;

/// The clues of the line in hand.
pub(super) struct Clues<'r, S> {
    rules: &'r Rules<S>,
    pub(super) list: Vec<Clue<S>>,
    /// By side and square: where some piece goes from there.
    arrivals: [Vec<S>; 2],
}

impl<'r, S: SquareSet> Clues<'r, S> {
    pub(super) fn new(rules: &'r Rules<S>) -> Self {
        let arrivals = |side, from| {
            let tables = rules.kinds().map(|kind| rules.table(side, kind));
            tables.fold(S::EMPTY, |all, table| all | table.possible_arrivals(from))
        };
        let arrivals =
            Side::BOTH.map(|side| rules.squares.iter().map(|from| arrivals(side, from)).collect());
        Self { rules, list: Vec::new(), arrivals }
    }

    /// False only if no world has them, in which these units start on one of their squares.
    pub(super) fn allow(&self, known: impl Iterator<Item = (PackedUnit, S)>) -> bool {
        let rules = self.rules;
        if rules.invisibles() > MOST_SUSPECTS {
            return !self.list.iter().any(|it| matches!(it, Clue::Present(on) if on.none()));
        }
        let squares = rules.squares & !rules.diagram.occupied();
        let blank =
            Suspect { side: None, is_king: false, squares, has_moved: false, may_be_gone: false };
        let mut suspects = Suspects::new();
        for (unit, squares) in known {
            let (side, squares) = (Some(owner(unit)), squares & blank.squares);
            suspects.push(Suspect { side, is_king: unit.is_royal(), squares, ..blank });
        }
        for side in Side::BOTH.into_iter().filter(|&side| rules.diagram.king(side).is_none()) {
            if !suspects.iter().any(|it| it.is_king && it.side == Some(side)) {
                suspects.push(Suspect { side: Some(side), is_king: true, ..blank });
            }
        }
        suspects.len() <= rules.invisibles() && {
            suspects.resize(rules.invisibles(), blank);
            self.explain(suspects, &self.list)
        }
    }

    fn explain(&self, mut suspects: Suspects<S>, clues: &[Clue<S>]) -> bool {
        for (at, &clue) in clues.iter().enumerate() {
            let (barred, taker) = match clue {
                Clue::Clear(squares) => (squares, None),
                Clue::Arrival(side, square) => (S::of(square), Some(side)),
                _ => {
                    let is_new = |&at: &usize| !suspects[..at].contains(&suspects[at]);
                    return (0..suspects.len()).filter(is_new).any(|number| {
                        let mut suspects = Suspects::from_slice(&suspects);
                        self.lay_to(&mut suspects, number, clue)
                            && self.explain(suspects, &clues[at + 1..])
                    });
                }
            };
            for suspect in suspects.iter_mut().filter(|it| (it.squares & barred).any()) {
                suspect.squares &= !barred;
                suspect.may_be_gone |=
                    taker.is_some_and(|side| suspect.side != Some(side) && !suspect.is_king);
                if suspect.squares.none() && !suspect.may_be_gone {
                    return false;
                }
            }
        }
        true
    }

    /// Takes a clue to be about one of the suspects. False if it cannot be.
    fn lay_to(&self, suspects: &mut [Suspect<S>], number: usize, clue: Clue<S>) -> bool {
        let suspect = suspects[number];
        let may_be_of = |side| suspect.side.is_none_or(|own| own == side);
        let (fits, squares) = match clue {
            Clue::Present(squares) => {
                ((suspect.squares & squares).any(), suspect.squares & squares)
            }
            Clue::Victim(side, squares) => {
                (may_be_of(side) && !suspect.is_king && (suspect.squares & squares).any(), S::EMPTY)
            }
            Clue::Revealed { unit, square, is_unmoved } => {
                let is_alike = may_be_of(owner(unit)) && suspect.is_king == unit.is_royal();
                let is_there = suspect.squares.has(square) && !(is_unmoved && suspect.has_moved);
                (is_alike && is_there, S::EMPTY)
            }
            Clue::Move(side, squares) if may_be_of(side) => {
                // A king's castling moves a second unit.
                let castlings = Step::castlings(self.rules, side).filter(|_| suspect.is_king);
                let crossed = S::from_squares(castlings.map(|(_, [_, crossed])| crossed));
                for other in suspects.iter_mut().filter(|it| it.squares.any() && !it.is_king) {
                    other.may_be_gone |= other.side != Some(side);
                    other.squares |= crossed;
                }
                let (side, squares) = (Some(side), squares & self.reach(side, suspect.squares));
                suspects[number] = Suspect { side, has_moved: true, may_be_gone: false, ..suspect };
                (squares.any(), squares)
            }
            _ => (false, S::EMPTY),
        };
        suspects[number].squares = squares;
        fits
    }

    #[inline]
    fn reach(&self, side: Side, squares: S) -> S {
        if squares.count() > FEW_SQUARES {
            return !S::EMPTY;
        }
        squares.iter().fold(S::EMPTY, |all, from| all | self.arrivals[side][usize::from(from)])
    }
}
