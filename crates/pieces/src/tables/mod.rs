//! Bitboard tables lowered from the reachability graphs of one piece, board and side.

mod cache;
mod flood;
mod reach;
mod routes;

use fairyland_grid::Board;
use fairyland_grid::internal::{Sq, SquareSet};

pub use cache::{TableCache, table_bytes};
pub use routes::Route;

use crate::Side;
use crate::graph::{Builder, TooIntricate};
use crate::language::Program;
use flood::Flood;
use reach::Reach;

/// One way to capture on a given square from a given square.
#[derive(Clone, Copy, Debug)]
pub struct Attack<S> {
    /// The squares that must be empty.
    pub empty: S,
    /// The hurdles.
    pub occupied: S,
    /// Where the capturer lands.
    pub to: Sq,
}

impl<S: SquareSet> Attack<S> {
    /// Whether it can be taken while just `occupied` are held.
    #[inline(always)]
    pub fn is_open(&self, occupied: S) -> bool {
        ((occupied & self.empty) | (!occupied & self.occupied)).none()
    }
}

/// What one origin could reach on the most helpful board.
#[derive(Clone, Copy, Default)]
struct Span<S> {
    arrivals: S,
    victims: S,
}

/// Lists of items, one after another, found by number.
struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }
}

impl<T> Lists<T> {
    fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    /// Adds empty lists until there are `count`.
    fn pad_to(&mut self, count: usize) {
        self.starts.resize(count + 1, self.items.len() as u32);
    }

    /// Gives back the room to grow, which may be as much again.
    fn shrink(&mut self) {
        self.starts.shrink_to_fit();
        self.items.shrink_to_fit();
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.items[..])
    }

    #[inline(always)]
    fn get(&self, number: usize) -> &[T] {
        let bounds = &self.starts[number..number + 2];
        &self.items[bounds[0] as usize..bounds[1] as usize]
    }
}

/// The moves of one piece for one side. No route depends on what stands on its starting square.
pub struct Table<S> {
    area: usize,
    moves: Reach<S>,
    /// `None` if the piece captures as it moves.
    captures: Option<Reach<S>>,
    routes: Lists<Route<S>>,
    specials: Lists<Route<S>>,
    /// By origin, then victim's square.
    attacks: Lists<Attack<S>>,
    spans: Vec<Span<S>>,
    sources: Vec<S>,
    /// By origin, in place of all routes, for a piece that has too many.
    floods: Vec<Flood<S>>,
    bytes: usize,
    stays: bool,
    captures_in_passing: bool,
    needs_hurdles: bool,
    captures_plainly: bool,
}

impl<S: SquareSet> Table<S> {
    pub(crate) fn new(program: &Program, board: &Board, side: Side) -> Result<Self, TooIntricate> {
        let mut table = match Self::routed(program, board, side)? {
            Some(table) => table,
            None => Self::flooded(program, board, side)?,
        };
        for (from, span) in table.spans.iter().enumerate() {
            table.stays |= span.arrivals.has(from as Sq);
            for victim in span.victims.iter() {
                table.sources[usize::from(victim)] |= S::of(from as Sq);
            }
        }
        table.bytes = table.measure();
        Ok(table)
    }

    fn measure(&self) -> usize {
        let lists = self.routes.bytes() + self.specials.bytes() + self.attacks.bytes();
        let reaches = self.moves.bytes() + self.captures.as_ref().map_or(0, Reach::bytes);
        let floods: usize = self.floods.iter().map(Flood::bytes).sum();
        lists + reaches + floods + size_of_val(&self.spans[..]) + size_of_val(&self.sources[..])
    }

    fn blank(area: usize) -> Self {
        Self {
            area,
            moves: Reach::new(area),
            captures: None,
            routes: Lists::default(),
            specials: Lists::default(),
            attacks: Lists::default(),
            spans: Vec::with_capacity(area),
            sources: vec![S::EMPTY; area],
            floods: Vec::new(),
            bytes: 0,
            stays: false,
            captures_in_passing: false,
            needs_hurdles: false,
            captures_plainly: true,
        }
    }

    fn routed(program: &Program, board: &Board, side: Side) -> Result<Option<Self>, TooIntricate> {
        let (size, mut builder) = (board.size(), Builder::new(program, board, side));
        let (mut table, mut routes) = (Self::blank(size.area()), Vec::new());
        for origin in size.squares() {
            if !routes::enumerate(builder.build(origin)?, board, &mut routes) {
                return Ok(None);
            }
            table.add_origin(&mut routes);
        }
        table.routes.shrink();
        table.specials.shrink();
        table.attacks.shrink();
        let lower = |wanted: fn(&Route<S>) -> bool| {
            let mut reach = Reach::new(size.area());
            for from in 0..size.area() {
                let plain = table.routes.get(from).iter().filter(|route| !route.is_special());
                reach
                    .add_origin(from as Sq, plain.filter(|route| wanted(route)).copied().collect());
            }
            reach.shrink();
            reach
        };
        let differ = table.routes.items.iter().any(|r| !r.is_special() && r.moves != r.captures);
        (table.moves, table.captures) =
            (lower(|route| route.moves), differ.then(|| lower(|route| route.captures)));
        Ok(Some(table))
    }

    fn add_origin(&mut self, routes: &mut Vec<Route<S>>) {
        let mut span = Span::default();
        for route in routes.iter() {
            span.arrivals |= S::of(route.to);
            span.victims |= if route.captures { S::of(route.victim) } else { S::EMPTY };
            self.captures_in_passing |= route.victim != route.to;
            self.needs_hurdles |= route.occupied.any();
        }
        self.spans.push(span);
        // En passant comes last, since it is seldom on offer.
        self.specials.push([false, true].into_iter().flat_map(|en_passant| {
            routes.iter().filter(move |r| r.is_special() && r.en_passant == en_passant).copied()
        }));
        self.routes.push(routes.iter().copied());
        routes.retain(|route| route.captures);
        routes.sort_by_key(|route| route.victim);
        let first = (self.spans.len() - 1) * self.area;
        for these in routes.chunk_by(|one, other| one.victim == other.victim) {
            self.attacks.pad_to(first + usize::from(these[0].victim));
            self.attacks.push(these.iter().map(Route::attack));
            self.captures_plainly &=
                matches!(these, [only] if only.occupied.none() && !only.is_special());
        }
        self.attacks.pad_to(first + self.area);
    }

    fn flooded(program: &Program, board: &Board, side: Side) -> Result<Self, TooIntricate> {
        let (size, mut builder) = (board.size(), Builder::new(program, board, side));
        let mut table = Self::blank(size.area());
        for origin in size.squares() {
            let flood = Flood::new(builder.build(origin)?, size)?;
            table.add_origin(&mut Vec::new());
            table.spans[size.index(origin)] = flood.span();
            table.floods.push(flood);
        }
        Ok(table)
    }

    /// Where a unit on `from` could move if the square were empty, and where it could capture by
    /// landing if the square held an enemy. [`specials`](Self::specials) are not included.
    #[inline(always)]
    pub fn reach(&self, from: Sq, occupied: S) -> (S, S) {
        if !self.floods.is_empty() {
            return self.floods[usize::from(from)].fill(occupied);
        }
        let moves = self.moves.from(from, occupied);
        (moves, self.captures.as_ref().map_or(moves, |captures| captures.from(from, occupied)))
    }

    /// The routes that mark squares or capture in passing, then those that capture en passant.
    #[inline(always)]
    pub fn specials(&self, from: Sq) -> &[Route<S>] {
        self.specials.get(from.into())
    }

    /// Every square on which a unit on `from` could capture, were there an enemy.
    #[inline]
    pub fn victims(&self, from: Sq, occupied: S) -> S {
        let passed = self.specials(from).iter().filter(|r| r.captures && r.is_open(occupied));
        self.reach(from, occupied).1 | S::from_squares(passed.map(|route| route.victim))
    }

    /// Whether a unit on `from` could capture on `victim`, en passant aside.
    #[inline(always)]
    pub fn attacks(&self, from: Sq, victim: Sq, occupied: S) -> bool {
        for attack in self.attack_routes(from, victim) {
            if attack.is_open(occupied) {
                return true;
            }
        }
        !self.floods.is_empty() && self.floods_to(from, victim, occupied)
    }

    #[cold]
    #[inline(never)]
    fn floods_to(&self, from: Sq, victim: Sq, occupied: S) -> bool {
        self.reach(from, occupied).1.has(victim)
    }

    /// The graph reversed: the squares from which, on some board, the piece attacks `victim`.
    #[inline(always)]
    pub fn sources(&self, victim: Sq) -> S {
        self.sources[usize::from(victim)]
    }

    /// Whether [`routes`](Self::routes) and [`attack_routes`](Self::attack_routes) are complete.
    /// They are empty for a piece with too many routes to list, such as the Ubi-Ubi.
    pub fn has_routes(&self) -> bool {
        self.floods.is_empty()
    }

    /// Whether it lists its routes, and none of them ends where it starts.
    pub fn is_plain(&self) -> bool {
        self.has_routes() && !self.stays
    }

    /// Whether it captures on a square other than the one it lands on, en passant aside.
    pub fn captures_in_passing(&self) -> bool {
        self.captures_in_passing
    }

    /// Whether a move or an attack may need a unit on some other square.
    pub fn needs_hurdles(&self) -> bool {
        self.needs_hurdles || !self.has_routes()
    }

    /// Whether it captures where it lands, by one route to each square and over no hurdle.
    #[inline(always)]
    pub fn captures_plainly(&self) -> bool {
        self.captures_plainly && self.has_routes()
    }

    /// Where a unit on `from` can go, if the square is empty, whatever stands elsewhere.
    #[inline(always)]
    pub fn quiet_leaps(&self, from: Sq) -> S {
        self.moves.leaps(from)
    }

    /// Those of the [`quiet_leaps`](Self::quiet_leaps) that can capture as well.
    #[inline(always)]
    pub fn leaps(&self, from: Sq) -> S {
        self.moves.leaps(from) & self.captures.as_ref().unwrap_or(&self.moves).leaps(from)
    }

    /// Every route from `from`, bar those that a less demanding one makes idle.
    pub fn routes(&self, from: Sq) -> &[Route<S>] {
        self.routes.get(from.into())
    }

    /// The ways to capture on `victim` from `from`. There are none if the piece lists no routes.
    #[inline(always)]
    pub fn attack_routes(&self, from: Sq, victim: Sq) -> &[Attack<S>] {
        self.attacks.get(usize::from(from) * self.area + usize::from(victim))
    }

    /// The squares that one move from `from` reaches on some board.
    #[inline]
    pub fn possible_arrivals(&self, from: Sq) -> S {
        self.spans[usize::from(from)].arrivals
    }

    /// The squares that a unit on `from` attacks on some board.
    #[inline]
    pub fn possible_victims(&self, from: Sq) -> S {
        self.spans[usize::from(from)].victims
    }
}
