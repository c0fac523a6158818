//! The search: yes-or-no questions about a position, and the trees and lines that are shown.

mod battle;
mod budget;
mod compulsion;
mod evaluate;
mod forecast;
mod goals;
mod help;
mod keys;
mod narrowing;
mod news;
mod order;
mod selections;
mod show;
mod strategy;
mod trees;

use fairyland_grid::Stop;
use fairyland_grid::internal::SquareSet;
use fairyland_pieces::Side;
use fairyland_rules::internal::{Candidate, Rules, State};

pub(crate) use strategy::LineFinder;

use crate::listing::{Listing, TaskObserver};
use crate::program::Program;
use crate::slice::Slice;
use crate::table::{TableHandle, TranspositionTable};
use crate::targets::TargetSets;
use crate::{Node, Options};
use compulsion::Compulsion;
use order::MoveOrder;

/// Positions between two looks at the stop token.
const POLL_INTERVAL: u32 = 256;

/// One thread's search of one problem.
///
/// The position is passed to its methods apart, so that they can recurse from a visitor of it.
pub(crate) struct Search<'a, S> {
    program: &'a Program,
    options: &'a Options,
    target_sets: &'a TargetSets,
    table: TableHandle<'a>,
    order: MoveOrder,
    compulsion: Compulsion<'a, S>,
    stop: Stop,
    until_poll: u32,
    /// In help play, the work that the attempt in hand may still do.
    budget: u64,
    /// What it has done beyond that.
    overdrawn: u64,
    /// Once this is true, a search answers "no solution" to get out, and stores nothing.
    is_stopped: bool,
    pub(crate) listing: Listing<'a>,
    /// In help play, the only lines that are looked for, if not all.
    slice: Option<Slice>,
    /// In help play, how many more lines are wanted, if not all.
    quota: Option<usize>,
    /// In help play, the moves that have led to the position.
    trail: Vec<(Side, Candidate)>,
    /// Whether the lines in hand are those of a nested test, and not the task's own.
    is_nested: bool,
    /// Whether the task's play is shown as a tree, with threats.
    is_tree: bool,
    /// How many more non-trivial defences than one a move the attacker may still allow.
    allowance: u32,
}

/// A [`Search`] at the diagram.
pub(crate) struct Searcher<'a, S> {
    pub(crate) state: State<'a, S>,
    pub(crate) search: Search<'a, S>,
}

impl<'a, S: SquareSet> Searcher<'a, S> {
    pub(crate) fn new(
        rules: &'a Rules<S>,
        (program, options): (&'a Program, &'a Options),
        (table, target_sets): (&'a TranspositionTable, &'a TargetSets),
        stop: Stop,
    ) -> Self {
        let search = Search {
            program,
            options,
            target_sets,
            table: table.handle(),
            order: MoveOrder::default(),
            compulsion: Compulsion::new(rules, target_sets.bytes_for_patterns()),
            stop,
            until_poll: POLL_INTERVAL,
            budget: 0,
            overdrawn: 0,
            is_stopped: false,
            listing: Listing::default(),
            slice: None,
            quota: options.max_solutions,
            trail: Vec::new(),
            is_nested: false,
            is_tree: false,
            allowance: options.non_trivial.map_or(0, |it| it.extra),
        };
        Self { state: State::new(rules), search }
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.search.is_stopped
    }

    /// Starts a task, even if the last one was given up.
    pub(crate) fn begin(
        &mut self,
        task: usize,
        slice: Option<Slice>,
        is_tree: bool,
        observer: &'a dyn TaskObserver,
    ) {
        self.search.listing.begin(task, observer);
        (self.search.slice, self.search.is_stopped) = (slice, false);
        (self.search.is_tree, self.search.budget) = (is_tree, u64::MAX);
    }
}

impl<'a, S: SquareSet> Search<'a, S> {
    /// Lets a search of another kind do the task in hand.
    pub(crate) fn apart<T>(&mut self, search: impl FnOnce(&mut Listing<'a>, Stop) -> T) -> T {
        let found = search(&mut self.listing, self.stop.clone());
        self.is_stopped |= self.stop.is_due() || self.listing.is_too_long();
        found
    }

    /// The move that `side` has just played, for a tree. The search stops once there are too many.
    fn node(&mut self, state: &mut State<'_, S>, side: Side, played: Candidate) -> Node {
        self.is_stopped |= !self.listing.count(&self.stop);
        self.listing.node(state, side, played)
    }

    /// Counts a position, and says whether the search is stopped.
    #[inline(always)]
    fn tick(&mut self) -> bool {
        self.until_poll -= 1;
        if self.until_poll == 0 {
            self.until_poll = POLL_INTERVAL;
            self.is_stopped = self.is_stopped || self.stop.is_due();
            self.table.refresh();
        }
        self.is_stopped
    }
}
