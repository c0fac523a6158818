//! Pruning by final patterns, for the part of a line in which the winner has one move left.
//! `docs/pruning.md` describes it, and argues that it loses no solution.
//!
//! The winner's units and the neutral ones are the *army*. A *pattern* is what the loser's units
//! must do for one move of an army to mate or stalemate the king on one square. Many positions share
//! an army, so its patterns are derived once, and then cost a few bit operations to compare.

mod army;
mod attackers;
mod derive;
mod flights;
mod last_moves;
mod limits;
mod model;
mod pattern;
mod series;
mod steps;
mod store;
mod walks;

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;
use fairyland_rules::internal::{Ending, PackedUnit, Rules, State};

pub(crate) use last_moves::UsefulMoves;

use army::Army;
use limits::{ByStrays, expected_kings};
use model::Model;
use steps::Steps;
use store::{Request, Store};
use walks::Walks;

/// One thread's patterns for one goal.
pub(crate) struct Patterns<'r, S> {
    model: Model<'r, S>,
    steps: Steps<S>,
    store: Store<S>,
    walks: Walks<S>,
    /// Where the loser's units other than the king stand in the diagram.
    homes: S,
    /// How many moves it has in the lines in hand, and where that lets its king be met.
    moves: Option<u32>,
    expected: ByStrays<S>,
}

/// The loser's units, as far as a pattern is compared with them.
#[derive(Clone, Copy)]
struct Defenders<S> {
    royal: PackedUnit,
    king: Sq,
    /// The units that are neither royal nor neutral.
    others: S,
}

impl<'r, S: SquareSet> Patterns<'r, S> {
    /// `None` if the rules do not promise enough. The patterns take about `bytes` at most.
    pub(crate) fn new(
        rules: &'r Rules<S>,
        (ending, loser): (Ending, Side),
        bytes: usize,
    ) -> Option<Self> {
        let model = Model::new(rules, ending, loser)?;
        Some(Self {
            model,
            steps: Steps::default(),
            store: Store::new(bytes),
            walks: Walks::default(),
            homes: rules.diagram.units(loser)
                & !(rules.diagram.neutrals() | rules.diagram.royals()),
            moves: None,
            expected: ByStrays::default(),
        })
    }

    /// Says how many moves the loser has from the diagram on. It changes no answer.
    pub(crate) fn expect_moves(&mut self, moves: u32) {
        if self.moves.replace(moves) != Some(moves) {
            self.expected = expected_kings(&self.model, moves);
        }
    }

    /// What has gone into deriving since this was last asked, counted in positions.
    #[inline]
    pub(crate) fn take_work(&mut self) -> u32 {
        std::mem::take(&mut self.store.untold_work)
    }

    /// For the `defenders` with their king on any of `kings`, and perhaps so many more strays.
    #[inline(always)]
    fn request(&self, defenders: Defenders<S>, kings: S, more: u32) -> Request<S> {
        let Defenders { royal, others, .. } = defenders;
        Request {
            royal,
            kings,
            units: others.count(),
            strays: (others & !self.homes).count() + more,
        }
    }

    /// The two sides of a position, unless it is of a sort that patterns do not cover.
    #[inline]
    fn sides(&mut self, state: &mut State<'_, S>) -> Option<(Army<S>, Defenders<S>)> {
        let loser = self.model.loser;
        if state.is_unsettled(loser) || state.is_unsettled(!loser) {
            return None;
        }
        let king = state.king(loser).filter(|_| (state.royals() & state.neutrals()).none())?;
        self.store.make_room();
        let others = state.units(loser) & !(state.neutrals() | state.royals());
        Some((Army::of(state, !loser), Defenders { royal: state.unit_on(king), king, others }))
    }
}
