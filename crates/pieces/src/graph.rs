//! The reachability graph of one piece, for one board, side and starting square.
//!
//! Geometry and terrain are resolved while it is built; only occupancy is left on the edges.

use std::fmt;

use fairyland_grid::internal::Sq;
use fairyland_grid::{Board, Ground, Offset, Square};
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;

use crate::Side;
use crate::language::{Action, Guard, Op, Program, Step};

/// The most nodes and edges that one builder makes, over all starting squares.
const BUDGET: usize = 3_000_000;

pub(crate) type Graph = DiGraph<Node, Edge>;

/// The squares that a move opens to en passant captures.
pub type Marks = [Option<Sq>; 2];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub(crate) square: Square,
    pub(crate) state: State,
    /// How a path may end here.
    pub(crate) ends: Ends,
}

/// All that the rest of a path depends on, besides its square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct State {
    next_op: u16,
    heading: Offset,
    /// Steps in the straight run just made, and those still to go in repeating it.
    run: u8,
    pending: u8,
    barred: Ends,
    may_stay: bool,
    arrival: Option<Square>,
    pub(crate) taken: Option<Sq>,
    pub(crate) marks: Marks,
    /// The node before, for a piece that asks where it has been.
    trail: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Ends {
    pub(crate) moves: bool,
    pub(crate) captures: bool,
    pub(crate) en_passant: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    /// What must stand on the square that the edge leaves.
    pub(crate) need: Need,
    /// Files travelled, which a cylinder would otherwise hide.
    pub(crate) files: i16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Need {
    Nothing,
    Empty,
    Occupied,
}

/// The graph would outgrow [`BUDGET`].
pub(crate) struct TooIntricate;

pub(crate) struct Builder<'a> {
    program: &'a Program,
    board: &'a Board,
    side: Side,
    // States that differ only in what nothing asks about are one node.
    keeps_heading: Vec<bool>,
    keeps_run: bool,
    keeps_trail: bool,
    spent: usize,
    graph: Graph,
    nodes: FxHashMap<(Square, State), NodeIndex>,
    threads: Vec<(State, Need)>,
    forks_seen: Vec<(State, Need)>,
}

impl<'a> Builder<'a> {
    pub(crate) fn new(program: &'a Program, board: &'a Board, side: Side) -> Self {
        let follows_step = |at: usize| at > 0 && matches!(program.ops[at - 1], Op::Step(_));
        let keeps_heading = |at| follows_step(at) && program.needs_heading(at);
        Self {
            program,
            board,
            side,
            keeps_heading: (0..program.ops.len()).map(keeps_heading).collect(),
            keeps_run: program
                .ops
                .iter()
                .any(|op| matches!(op, Op::Step(step) if step.repeats_run())),
            keeps_trail: program.asks(|guard| guard == Guard::New),
            spent: 0,
            graph: Graph::default(),
            nodes: FxHashMap::default(),
            threads: Vec::new(),
            forks_seen: Vec::new(),
        }
    }

    /// The graph from `origin`, whose node comes first.
    pub(crate) fn build(&mut self, origin: Square) -> Result<&Graph, TooIntricate> {
        self.graph.clear();
        self.nodes.clear();
        self.graph.add_node(Node {
            square: origin,
            state: State::default(),
            ends: Ends::default(),
        });
        let mut next = 0;
        while next < self.graph.node_count() {
            self.expand(NodeIndex::new(next));
            next += 1;
            if self.spent > BUDGET {
                return Err(TooIntricate);
            }
        }
        Ok(&self.graph)
    }

    fn origin(&self) -> Square {
        self.graph[NodeIndex::new(0)].square
    }

    /// Runs the program from a node up to each next step.
    fn expand(&mut self, node: NodeIndex) {
        let Node { square, state, .. } = self.graph[node];
        if state.pending > 0 {
            let state = State { pending: state.pending - 1, ..state };
            return self.travel(node, Need::Empty, state.heading, state);
        }
        self.forks_seen.clear();
        self.threads.push((state, Need::Nothing));
        while let Some((before, need)) = self.threads.pop() {
            let state = State { next_op: before.next_op + 1, ..before };
            let at = |op: usize| (State { next_op: op as u16, ..state }, need);
            let survivor = match self.program.ops[usize::from(before.next_op)] {
                Op::Fail => None,
                Op::Jump(target) => Some(at(target)),
                // A loop without a step in it would never end.
                Op::Fork(_) if self.forks_seen.contains(&(before, need)) => None,
                Op::Fork(other) => {
                    self.spent += self.forks_seen.len() / 8;
                    self.forks_seen.push((before, need));
                    self.threads.push(at(other));
                    Some((state, need))
                }
                Op::Guard(Guard::Empty, empty) => {
                    self.require(square, need, empty).map(|n| (state, n))
                }
                Op::Guard(guard, holds) => {
                    (self.answer(guard, node) == holds).then_some((state, need))
                }
                Op::Act(action) => self.act(action, square, state, need),
                Op::Step(step) => {
                    self.step(node, step, state, need);
                    None
                }
                Op::End => {
                    self.end(node, before, need);
                    None
                }
            };
            self.threads.extend(survivor);
        }
    }

    fn require(&self, square: Square, need: Need, empty: bool) -> Option<Need> {
        let wanted = if empty { Need::Empty } else { Need::Occupied };
        if square == self.origin() {
            // The starting square counts as vacated.
            return empty.then_some(need);
        }
        (need == Need::Nothing || need == wanted).then_some(wanted)
    }

    fn answer(&self, guard: Guard, node: NodeIndex) -> bool {
        let (square, size) = (self.graph[node].square, self.board.size());
        let from_home = |square: Square| self.side.rank(square.rank(), size.height());
        let is_nth = |nth: i8, at: u8, length: u8| {
            i16::from(at)
                == if nth > 0 { i16::from(nth) - 1 } else { i16::from(length) + i16::from(nth) }
        };
        let is_outer = |at: u8, length: u8| at == 0 || at == length - 1;
        match guard {
            Guard::Empty => unreachable!("occupancy is left on the edges"),
            Guard::Land => self.board.ground(square) == Some(Ground::Land),
            Guard::Water => self.board.ground(square) == Some(Ground::Water),
            Guard::Dark => square.is_dark(),
            Guard::Edge => {
                is_outer(square.rank(), size.height())
                    || !self.board.is_cylinder() && is_outer(square.file(), size.width())
            }
            Guard::Rim => self.board.step(square, self.graph[node].state.heading).is_none(),
            Guard::OwnHalf => 2 * from_home(square) < size.height(),
            Guard::Rank(nth) => is_nth(nth, from_home(square), size.height()),
            Guard::File(nth) => is_nth(nth, square.file(), size.width()),
            Guard::Ahead => from_home(square) > from_home(self.origin()),
            Guard::Behind => from_home(square) < from_home(self.origin()),
            Guard::Above => square.rank() > self.origin().rank(),
            Guard::Below => square.rank() < self.origin().rank(),
            Guard::New => {
                let before =
                    |node: &Node| node.state.trail.map(|at| self.graph[NodeIndex::from(at)]);
                std::iter::successors(before(&self.graph[node]), before).all(|n| n.square != square)
            }
        }
    }

    fn act(
        &self,
        action: Action,
        square: Square,
        mut state: State,
        need: Need,
    ) -> Option<(State, Need)> {
        let here = self.board.size().index(square) as Sq;
        match action {
            Action::Move => state.barred.captures = true,
            Action::Capture => state.barred.moves = true,
            Action::EnPassant => state.barred.en_passant = true,
            Action::Stay => state.may_stay = true,
            Action::Arrive => state.arrival = Some(square),
            Action::Mark => *state.marks.iter_mut().find(|mark| mark.is_none())? = Some(here),
            Action::Take if state.taken.is_some() => return None,
            Action::Take => {
                state.taken = Some(here);
                return Some((state, self.require(square, need, false)?));
            }
        }
        Some((state, need))
    }

    fn step(&mut self, node: NodeIndex, step: Step, state: State, need: Need) {
        let (board, from) = (self.board, (self.graph[node].square, state.heading));
        let Some(pending) = (if step.repeats_run() { state.run.checked_sub(1) } else { Some(0) })
        else {
            return;
        };
        step.each_vector(board, self.side, from, |travel, heading| {
            let run = match step {
                Step::Face(_) => 0,
                _ if step.repeats_run() => state.run,
                _ if heading == state.heading => state.run.saturating_add(1),
                _ => 1,
            };
            let run = if self.keeps_run { run } else { 0 };
            self.travel(node, need, travel, State { heading, run, pending, ..state });
        });
    }

    fn travel(&mut self, from: NodeIndex, need: Need, vector: Offset, mut state: State) {
        self.spent += 1;
        let Some(square) = self.board.step(self.graph[from].square, vector) else { return };
        // Round a cylinder, a path ends before it comes back to where it began.
        if self.board.is_cylinder() && square == self.origin() && vector != Offset::default() {
            return;
        }
        if !self.keeps_heading[usize::from(state.next_op)] && state.pending == 0 {
            state.heading = Offset::default();
        }
        state.trail = self.keeps_trail.then_some(from.index() as u32);
        let files = if state.arrival.is_some() { 0 } else { vector.files };
        self.link(from, Edge { need, files }, square, state);
    }

    fn link(&mut self, from: NodeIndex, mut edge: Edge, square: Square, state: State) {
        if self.graph[from].square == self.origin() {
            edge.need = Need::Nothing;
        }
        let add = || self.graph.add_node(Node { square, state, ends: Ends::default() });
        let to = *self.nodes.entry((square, state)).or_insert_with(add);
        self.graph.add_edge(from, to, edge);
    }

    fn end(&mut self, node: NodeIndex, state: State, need: Need) {
        if let Some(arrival) = state.arrival {
            let state = State { arrival: None, heading: Offset::default(), ..state };
            return self.link(node, Edge { need, files: 0 }, arrival, state);
        }
        let at_origin = self.graph[node].square == self.origin();
        // A capture in passing needs another square to land on.
        if at_origin && !state.may_stay && state.taken.is_none()
            || state.taken != self.graph[node].state.taken
        {
            return;
        }
        // `en-passant` asks for that ending, where `move` and `capture` each bar the other.
        let Ends { moves: no_move, captures: no_capture, en_passant } = state.barred;
        let plain = !en_passant && state.taken.is_none();
        let ends = &mut self.graph[node].ends;
        ends.en_passant |=
            en_passant && state.taken.is_none() && need != Need::Occupied && !no_capture;
        ends.moves |= plain && !no_move && need != Need::Occupied;
        ends.captures |= if plain {
            !no_capture && need != Need::Empty && !at_origin
        } else {
            !en_passant && !no_capture && need != Need::Occupied
        };
    }
}

impl fmt::Display for Node {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.square)?;
        let Ends { moves, captures, en_passant } = self.ends;
        let ends = [(moves, "move"), (captures, "capture"), (en_passant, "en-passant")];
        ends.iter().filter(|(holds, _)| *holds).try_for_each(|(_, name)| write!(out, " {name}"))
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self.need {
            Need::Nothing => "",
            Need::Empty => "if empty",
            Need::Occupied => "if occupied",
        })
    }
}
