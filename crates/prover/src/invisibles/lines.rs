//! The tree of observations, searched for the lines that reach the goal in every world.

use std::ops::RangeInclusive;
use std::slice;

use fairyland_grid::Stop;
use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_rules::Setup;
use fairyland_rules::internal::{PackedUnit, Rules, State};
use smallvec::SmallVec;

use super::counting::Clue;
use super::observation::{Observation, Ply, observations};
use super::record::ShownBoard;
use super::replay::World;
use super::worlds::{Found, Wanted, WorldFinder};
use crate::listing::Listing;
use crate::program::{Line, LineEnd, SideGoal};
use crate::{Goal, Node};

/// The most worlds that are kept at a node, to be tried first on what follows it.
const MOST_SAMPLES: usize = 8;
/// The replays under a node before its cases are first sought, and the most that this may take.
const CASE_BUDGETS: RangeInclusive<u64> = 1 << 7..=1 << 19;

/// The replays that a last move gets to itself, before all that are left are tried together.
const QUICK_BUDGET: u64 = 48;
/// The replays for each of those that splitting one case into finer ones may take.
const SHARED_BUDGET: u64 = 128;
const UNLIMITED: u64 = u64::MAX;

/// A last half-move for which no world is known yet that escapes the goal.
struct LastMove<S> {
    ply: Ply<S>,
    clues: SmallVec<[Clue<S>; 4]>,
    is_legal: bool,
    /// Whether it has had its quick search.
    is_tried: bool,
}

/// One thread's search of lines with invisible units.
pub(crate) struct InvisibleSearch<'a, 'l, S> {
    finder: WorldFinder<'a, S>,
    board: ShownBoard<'a, S>,
    listing: &'a mut Listing<'l>,
    stop: Stop,
    goal: SideGoal,
    shape: &'a Line,
    line: Vec<Ply<S>>,
    serial: u64,
}

impl<'a, 'l, S: SquareSet> InvisibleSearch<'a, 'l, S> {
    pub(crate) fn new(
        rules: &'a Rules<S>,
        setup: &Setup,
        shape: &'a Line,
        listing: &'a mut Listing<'l>,
        stop: Stop,
    ) -> Option<Self> {
        let LineEnd::Goal(goal) = shape.end else { return None };
        let no_castling = S::from_squares(setup.no_castling.iter().map(|&square| rules.sq(square)));
        let (finder, board) =
            (WorldFinder::new(rules, no_castling, stop.clone()), ShownBoard::new(rules));
        Some(Self { finder, board, listing, stop, goal, shape, line: Vec::new(), serial: 0 })
    }

    /// The solutions that start with `first`.
    pub(crate) fn lines(mut self, first: Observation) -> Option<Node> {
        let tree = self.branch(first, &[World::default()], &[]);
        tree.inspect(|tree| self.listing.announce(tree))
    }

    /// The solutions that go on with `seen`. Every world that plays the line so far extends
    /// one of `cases`, and `samples` are some that do.
    fn branch(&mut self, seen: Observation, cases: &[World], samples: &[World]) -> Option<Node> {
        let known = self.finder.clues.list.len();
        let node = self.show(seen).and_then(|ply| {
            self.line.push(ply);
            let node = match self.line.len() > self.shape.plies.len() {
                true => self.finish(cases),
                false => self.go_on(cases, samples),
            };
            self.line.pop();
            node
        });
        self.take_back(known);
        node.filter(|_| self.listing.count(&self.stop))
    }

    /// Shows an observation on the board. It is the next half-move, unless it is plainly illegal.
    fn show(&mut self, seen: Observation) -> Option<Ply<S>> {
        let (side, before) = (self.shape.mover(self.line.len()), self.board.visible());
        if self.line.last().is_none_or(|last| last.side == side) {
            self.board.add_shields(!side, &mut self.finder.clues.list);
        }
        self.board.add_clues(side, seen, &mut self.finder.clues.list);
        self.board.show(side, seen);
        self.board.add_shields(side, &mut self.finder.clues.list);
        let visible = [before, self.board.visible()];
        self.serial += 1;
        let ply = Ply { serial: self.serial, side, seen, visible, revealed: SmallVec::new() };
        self.finder.clues.allow(std::iter::empty()).then_some(ply)
    }

    /// Takes back the observation shown last, before which so many clues were `known`.
    fn take_back(&mut self, known: usize) {
        self.board.state.undo();
        self.finder.clues.list.truncate(known);
    }

    fn go_on(&mut self, cases: &[World], samples: &[World]) -> Option<Node> {
        let mut found: Vec<_> = samples
            .iter()
            .filter_map(|it| self.finder.find(&self.line, slice::from_ref(it), Wanted::Any))
            .collect();
        if found.is_empty() {
            found.push(self.finder.find(&self.line, cases, Wanted::Any)?);
        }
        // Play ends with a move that surely reaches the goal.
        if self.shape.plies[self.line.len() - 1].requirement.is_some() {
            let goal = self.goal;
            found.push(self.finder.find(
                &self.line,
                cases,
                Wanted::Passing(&mut |state| !is_reached(state, goal)),
            )?);
        }
        self.reveal(cases, &mut found);
        let samples: Vec<_> =
            found.into_iter().rev().take(MOST_SAMPLES).map(|it| it.world).collect();
        let (side, mut next) = (self.shape.mover(self.line.len()), Vec::new());
        let mut sights = observations(&self.board.state, side, self.board.visible());
        if self.line.len() == self.shape.plies.len() {
            sights = self.without_escapes(sights, cases, &samples);
        }
        let (start, mut budget, mut own_cases) = (self.finder.replays, *CASE_BUDGETS.start(), None);
        for seen in sights {
            if self.stop.is_due() || self.listing.is_too_long() {
                break;
            }
            // Each illegal continuation would derive this node's cases again. They are sought for no
            // longer than has been spent already, so that at worst doubles the work.
            let spent = self.finder.replays - start;
            if own_cases.is_none() && spent >= budget && CASE_BUDGETS.contains(&budget) {
                own_cases = self.finder.cases(&self.line, cases, spent.min(*CASE_BUDGETS.end()));
                budget = 4 * spent;
            }
            next.extend(self.branch(seen, own_cases.as_deref().unwrap_or(cases), &samples));
        }
        (!next.is_empty()).then(|| self.node(false).with_next(next))
    }

    /// Those of the last half-moves that are legal, and after which no world escapes the goal. Each
    /// world is tried with all that are left, since only the last half-move is then replayed.
    fn without_escapes(
        &mut self,
        sights: Vec<Observation>,
        cases: &[World],
        samples: &[World],
    ) -> Vec<Observation> {
        let (mut left, known) = (Vec::new(), self.finder.clues.list.len());
        for seen in sights {
            if let Some(ply) = self.show(seen) {
                let clues = SmallVec::from_slice(&self.finder.clues.list[known..]);
                left.push(LastMove { ply, clues, is_legal: false, is_tried: false });
            }
            self.take_back(known);
        }
        samples.iter().for_each(|sample| self.drop_escapes(&mut left, sample));
        while let Some(last) = left.iter_mut().find(|it| !it.is_tried) {
            last.is_tried = true;
            if let Some(mut world) = self.escape(last, cases, QUICK_BUDGET) {
                world.moves.pop();
                self.drop_escapes(&mut left, &world);
            }
        }
        for case in cases {
            let case = slice::from_ref(case);
            let finer = match left.len() {
                0 => break,
                1 => None,
                count => self.finder.cases(&self.line, case, count as u64 * SHARED_BUDGET),
            };
            finer.as_deref().unwrap_or(case).iter().for_each(|it| self.drop_escapes(&mut left, it));
        }
        left.iter().filter(|it| it.is_legal).map(|it| it.ply.seen).collect()
    }

    fn drop_escapes(&mut self, left: &mut Vec<LastMove<S>>, start: &World) {
        left.retain_mut(|last| self.escape(last, slice::from_ref(start), UNLIMITED).is_none());
    }

    /// A world that plays the line and a last move without reaching the goal.
    fn escape(&mut self, last: &mut LastMove<S>, starts: &[World], budget: u64) -> Option<World> {
        let goal = self.goal;
        let known = self.finder.clues.list.len();
        self.finder.clues.list.extend_from_slice(&last.clues);
        self.line.push(last.ply.clone());
        let mut misses = |state: &mut State<'_, S>| {
            last.is_legal = true;
            !is_reached(state, goal)
        };
        let found = self
            .finder
            .within(budget, |it| it.find(&self.line, starts, Wanted::Passing(&mut misses)));
        self.line.pop();
        self.finder.clues.list.truncate(known);
        found.map(|it| it.world)
    }

    /// The last move, if the line is legal and no world escapes the goal.
    fn finish(&mut self, cases: &[World]) -> Option<Node> {
        let goal = self.goal;
        // A longer line's last move is known to have no escape.
        let misses = &mut |state: &mut State<'_, S>| !is_reached(state, goal);
        if self.line.len() == 1
            && self.finder.find(&self.line, cases, Wanted::Passing(misses)).is_some()
        {
            return None;
        }
        let mut found = vec![self.finder.find(&self.line, cases, Wanted::Any)?];
        self.reveal(cases, &mut found);
        // A search that was stopped may have missed the world that escapes.
        (!self.stop.is_due()).then(|| self.node(goal.goal != Goal::Stalemate).with_goals(goal.bit))
    }

    /// Shows the units that every world has on the same square. `found` gains those that differ.
    fn reveal(&mut self, cases: &[World], found: &mut Vec<Found>) {
        let mut revealed = SmallVec::<[(Sq, PackedUnit); 2]>::new();
        for (square, unit) in found[0].hidden.clone().into_iter().rev() {
            if found.iter().all(|other| other.hidden.contains(&(square, unit))) {
                // Mostly another unit can take its place.
                let (line, rest) = (&self.line, [found[0].world.without(square)]);
                let mut find =
                    |starts| self.finder.find(line, starts, Wanted::Without(square, unit));
                match find(&rest).or_else(|| find(cases)) {
                    Some(other) => found.push(other),
                    None => revealed.push((square, unit)),
                }
            }
        }
        for &(square, unit) in &revealed {
            self.board.reveal(square, unit);
            self.finder.clues.list.push(Clue::Revealed { unit, square, is_unmoved: false });
        }
        if let Some(ply) = self.line.last_mut().filter(|_| !revealed.is_empty()) {
            self.serial += 1;
            (ply.serial, ply.revealed) = (self.serial, revealed);
        }
    }

    fn node(&mut self, is_check: bool) -> Node {
        let Ply { side, seen, .. } = self.line[self.line.len() - 1];
        Node::new(self.board.record(side, seen).into(), is_check)
    }
}

fn is_reached<S: SquareSet>(
    state: &mut State<'_, S>,
    SideGoal { goal, side, .. }: SideGoal,
) -> bool {
    match goal {
        Goal::Mate => state.is_mated(!side),
        Goal::Stalemate => state.is_stalemated(!side),
        _ => state.in_check(!side),
    }
}
