//! The units of the position that a chart starts from, and what each can become.

use std::ops::Range;

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;
use fairyland_pieces::internal::Table;
use fairyland_rules::internal::{Kind, State};

use super::Quest;
use super::distances::{DIETS, Distances, Row};

/// The last entry for the units that can come to a square is for any number of moves.
const COMERS: usize = 8;

/// A unit, wherever it goes.
#[derive(Clone, Copy)]
pub(super) struct Actor {
    pub(super) side: Side,
    pub(super) is_royal: bool,
    pub(super) kind: Kind,
    pub(super) square: Sq,
    pub(super) row: Row,
    pub(super) is_captured: bool,
}

/// A kind that one unit can end as.
pub(super) struct Career<'r, S> {
    pub(super) home: Sq,
    pub(super) side: Side,
    pub(super) kind: Kind,
    pub(super) table: &'r Table<S>,
    /// By number of moves, then by diet: where it can be.
    pub(super) within: Vec<[S; DIETS]>,
}

pub(super) struct Cast<'r, S> {
    /// In the order of their homes, which is that of a target's fates.
    pub(super) actors: Vec<Actor>,
    pub(super) homes: [S; 2],
    pub(super) royals: S,
    /// Whether a unit can be captured en passant at once.
    pub(super) has_passer: bool,
    /// By square, then by number of moves from 0: the units that can end there.
    comers: Vec<[S; COMERS]>,
    /// By home: the unit's place in `actors`.
    pub(super) numbers: [u8; 256],
    pub(super) careers: Vec<Career<'r, S>>,
    /// By actor: its places in `careers`. The first is the kind that it has now.
    spans: Vec<Range<usize>>,
    /// By actor and number of moves: every square that it could then attack.
    threats: Vec<Vec<S>>,
}

impl<'r, S: SquareSet> Cast<'r, S> {
    pub(super) fn new(state: &State<'r, S>, quest: &Quest, distances: &mut Distances<S>) -> Self {
        let mut cast = Self {
            actors: Vec::new(),
            homes: Side::BOTH.map(|side| state.units(side)),
            royals: state.royals(),
            has_passer: state.en_passant().is_some(),
            comers: vec![[S::EMPTY; COMERS]; state.rules.board.size().area()],
            numbers: [0; 256],
            careers: Vec::new(),
            spans: Vec::new(),
            threats: Vec::new(),
        };
        for square in state.occupied().iter() {
            let man = state.man(square);
            let side = if man.belongs_to(Side::White) { Side::White } else { Side::Black };
            let (kind, is_royal) = (man.kind(), man.is_royal());
            let row = distances.home_row(side, kind, square);
            let actor = Actor { side, is_royal, kind, square, row, is_captured: false };
            cast.numbers[usize::from(square)] = cast.actors.len() as u8;
            cast.actors.push(actor);
            cast.add_careers(state, actor, quest.moves[side] as usize, distances);
        }
        for comers in &mut cast.comers {
            for at in 1..COMERS {
                comers[at] |= comers[at - 1];
            }
        }
        cast
    }

    fn add_careers(
        &mut self,
        state: &State<'r, S>,
        Actor { side, kind: own, square: home, row, .. }: Actor,
        moves: usize,
        distances: &Distances<S>,
    ) {
        let (rules, first) = (state.rules, self.careers.len());
        let promotes = rules.promotion_squares(side, own).any();
        let promotions = rules.promotions().iter().filter(|&&kind| promotes && kind != own);
        let mut threats = vec![S::EMPTY; moves + 1];
        for &kind in std::iter::once(&own).chain(promotions) {
            let (table, mut within) = (rules.table(side, kind), vec![[S::EMPTY; DIETS]; moves + 1]);
            for square in rules.squares.iter() {
                for diet in 0..DIETS {
                    let distance = distances.get(row, distances.place(kind, square, diet));
                    if let Some(ring) = within.get_mut(usize::from(distance)) {
                        ring[diet] |= S::of(square);
                        self.comers[usize::from(square)][usize::from(distance).min(COMERS - 1)] |=
                            S::of(home);
                        threats[usize::from(distance)] |= table.possible_victims(square);
                    }
                }
            }
            for at in 1..=moves {
                within[at] = std::array::from_fn(|diet| within[at][diet] | within[at - 1][diet]);
            }
            if within[moves][DIETS - 1].any() {
                self.careers.push(Career { home, side, kind, table, within });
            }
        }
        for at in 1..=moves {
            threats[at] = threats[at] | threats[at - 1];
        }
        self.threats.push(threats);
        self.spans.push(first..self.careers.len());
    }

    #[inline(always)]
    pub(super) fn number(&self, home: Sq) -> usize {
        self.numbers[usize::from(home)].into()
    }

    #[inline(always)]
    pub(super) fn actor(&self, home: Sq) -> &Actor {
        &self.actors[self.number(home)]
    }

    #[inline(always)]
    pub(super) fn careers_of(&self, home: Sq) -> Range<usize> {
        self.spans[self.number(home)].clone()
    }

    /// A superset of the units that can end on `square` within `moves`.
    #[inline(always)]
    pub(super) fn comers(&self, square: Sq, moves: i32) -> S {
        self.comers[usize::from(square)][(moves as usize).min(COMERS - 1)]
    }

    #[inline(always)]
    pub(super) fn threats(&self, home: Sq, moves: i32) -> S {
        let threats = &self.threats[self.number(home)];
        threats[(moves as usize).min(threats.len() - 1)]
    }
}
