//! The rules of a problem while its conditions are still adding to them.

use std::any::Any;
use std::fmt::Display;

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_grid::{Size, Square};
use fairyland_pieces::internal::{Role, TableCache, role, table_bytes, variant};
use fairyland_pieces::{Piece, Side};
use fairyland_source::internal::limits::TABLE_BYTES;

use super::castling::HOMES;
use super::hooks::Hooks;
use super::placement::MOST_SLOTS;
use super::rules::{Inertia, Tables, pack};
use super::{
    Context, Guarantees, Kind, MOST_KINDS, Man, Placement, Rules, Slot, Stage, Standard, State,
};
use crate::{Colour, Condition, EnPassant, Error, Setup, Unit};

pub struct Builder<S> {
    /// A condition may amend the diagram, the board and the promotions here.
    pub setup: Setup,
    pub context: Context,
    /// The pieces of the game array, by [`Standard`].
    pub standard: [Piece; 6],
    /// The rank on which pawns promote, counted from 0 at the far end. `None` if they never do.
    pub promotion_rank: Option<u8>,
    /// Whether a unit that observes from another square than its own counts as standing there.
    pub observes_at_origin: bool,
    pub warnings: Vec<String>,
    pub(super) hooks: Hooks<S>,
    pieces: Vec<Piece>,
    redefined: Vec<(Piece, &'static str)>,
    memory: Vec<u32>,
    promotes_itself: bool,
    needs_routes: Option<&'static str>,
    pub(super) guarantees: Guarantees,
    /// Whether the rules so far make no checks beyond the tables, but for one that foresees them.
    foresees_checks: bool,
    /// How many rules break some guarantee.
    breakers: usize,
}

impl<S: SquareSet> Builder<S> {
    pub(super) fn new(setup: Setup, context: Context) -> Self {
        Self {
            setup,
            context,
            standard: [
                Piece::KING,
                Piece::QUEEN,
                Piece::ROOK,
                Piece::BISHOP,
                Piece::KNIGHT,
                Piece::PAWN,
            ],
            promotion_rank: Some(0),
            observes_at_origin: false,
            warnings: Vec::new(),
            hooks: Hooks::new(),
            pieces: Vec::new(),
            redefined: Vec::new(),
            memory: Vec::new(),
            promotes_itself: false,
            needs_routes: None,
            guarantees: Guarantees::ALL,
            foresees_checks: false,
            breakers: 0,
        }
    }

    /// Brings a piece into play. Only those of the diagram, and promotions, are there already.
    pub fn kind(&mut self, piece: &Piece) -> Kind {
        let known = self.pieces.iter().position(|known| known == piece);
        let index = known.unwrap_or_else(|| {
            self.pieces.push(piece.clone());
            self.pieces.len() - 1
        });
        // Too many kinds are refused when the rules are finished.
        Kind(index.min(MOST_KINDS - 1) as u8)
    }

    /// Brings the piece in this place of the game array into play.
    pub fn standard_kind(&mut self, place: Standard) -> Kind {
        self.kind(&self.standard[place as usize].clone())
    }

    /// The place of a piece in the game array, unless it is a fairy piece.
    pub fn place_of(&self, piece: &Piece) -> Option<Standard> {
        Standard::ALL.into_iter().find(|&place| self.standard[place as usize] == *piece)
    }

    pub fn man(&mut self, unit: &Unit) -> Man {
        pack(unit, self.kind(&unit.piece))
    }

    /// Gives a piece other moves, written in the piece language.
    pub fn redefine(&mut self, piece: &Piece, definition: &'static str) {
        self.redefined.push((piece.clone(), definition));
    }

    /// Reserves words of memory with these values in the diagram, and returns the first.
    /// They are part of the position and of its key.
    pub fn memory(&mut self, initial: impl IntoIterator<Item = u32>) -> Slot {
        let first = Slot(self.memory.len().min(MOST_SLOTS) as u16);
        self.memory.extend(initial);
        first
    }

    /// Leaves the promotion of the moving pawn to the caller's own effect.
    pub fn take_over_promotion(&mut self) {
        self.promotes_itself = true;
    }

    /// The problem's conditions of one type.
    pub fn conditions<R: Any>(&self) -> impl Iterator<Item = &R> {
        self.setup.conditions.iter().filter_map(Condition::recipe_as)
    }

    /// The units of the diagram, buried ones included.
    pub fn units(&self) -> impl Iterator<Item = &Unit> {
        self.setup.units.values().chain(self.setup.buried.iter().map(|(_, unit)| unit))
    }

    pub fn sq(&self, square: Square) -> Result<Sq, Error> {
        let size = self.setup.board.size();
        if size.contains(square) {
            Ok(size.index(square) as Sq)
        } else {
            Err(Error::OffBoard(square))
        }
    }

    /// Refuses any board but 8x8 for the rule `name`.
    pub fn require_chessboard(&self, name: impl Display) -> Result<(), Error> {
        match self.setup.board.size() {
            Size::CHESS => Ok(()),
            size => Err(Error::Undefined(format!("{name} is not defined on a {size} board"))),
        }
    }

    /// Refuses, for the rule `name`, any piece that has too many routes to list.
    pub fn require_routes(&mut self, name: &'static str) {
        self.needs_routes = Some(name);
    }

    /// Notes what the rule that has just been installed preserves.
    pub(super) fn admit(&mut self, preserved: Guarantees) {
        if !preserved.include(Guarantees::CHECKS_NEED_ATTACKS) {
            self.foresees_checks = self.guarantees.include(Guarantees::CHECKS_NEED_ATTACKS)
                && !self.hooks.checkers.is_empty();
        }
        self.breakers += usize::from(preserved != Guarantees::ALL);
        self.guarantees = self.guarantees.shared_with(preserved);
    }

    /// To be asked before the promotion joins the effects.
    fn inertia(&self, guarantees: Guarantees) -> Inertia {
        let hooks = &self.hooks;
        let is_quiet = guarantees.include(Guarantees::PLAIN_QUIET_MOVES);
        let remembers = !self.memory.is_empty() || !hooks.unsettled.is_empty();
        if !is_quiet || !hooks.legal.is_empty() || !hooks.on_skip.is_empty() {
            Inertia::None
        } else if hooks.effects.is_empty() {
            Inertia::Captures
        } else if guarantees.include(Guarantees::FREE_QUIET_MOVES) && !remembers {
            Inertia::QuietMoves
        } else {
            Inertia::None
        }
    }

    pub(super) fn finish(mut self, cache: &TableCache<S>) -> Result<Rules<S>, Error> {
        let men = self.diagram_men()?;
        let promotions = self.promotion_kinds();
        if self.pieces.len() > MOST_KINDS {
            return Err(Error::TooManyKinds);
        }
        if self.memory.len() > MOST_SLOTS {
            return Err(Error::Undefined("the conditions need to remember too much".into()));
        }
        if self.pieces.iter().any(Piece::borrows) {
            let pieces = self.pieces.clone();
            crate::borrowers::install(&mut self, &pieces);
            self.admit(crate::borrowers::GUARANTEES);
        }
        let tables = self.tables(cache)?;
        let is_plain =
            self.context.plain || men.iter().any(|&(_, man)| self.is_odd_king(man, &tables));
        let guarantees = if is_plain { Guarantees::NONE } else { self.guarantees };
        let size = self.setup.board.size();
        let squares = S::from_squares((0..size.area()).map(|index| index as Sq));
        let is_simple = guarantees == Guarantees::ALL
            && self.hooks.only_select()
            && self.units().all(|unit| unit.colour != Colour::Neutral)
            && tables.iter().flatten().all(|table| table.is_plain());
        let inertia = self.inertia(guarantees);
        let has_routes = tables.iter().flatten().all(|table| table.has_routes());
        let foresees_checks =
            self.foresees_checks && has_routes && guarantees.include(Guarantees::PLAIN_QUIET_MOVES);
        if !self.promotes_itself {
            self.hooks
                .effects
                .insert(0, (Stage::Promotion, Box::new(|state, turn| state.promote_mover(turn))));
        }
        self.hooks.effects.sort_by_key(|(stage, _)| *stage);
        let mut rules = Rules {
            squares,
            diagram: Placement::new(std::mem::take(&mut self.memory)),
            context: self.context,
            guarantees,
            is_simple,
            inertia,
            plain_sight: self.hooks.plain_sight().filter(|_| !is_plain),
            has_one_rule: self.breakers == 1 && !is_plain,
            foresees_checks,
            has_routes,
            needs_hurdles: tables.iter().flatten().any(|table| table.needs_hurdles()),
            roles: std::array::from_fn(|kind| self.pieces.get(kind).map(role).unwrap_or_default()),
            sources: tables.each_ref().map(|tables| sources_in_fours(tables, squares)),
            posts: Default::default(),
            captures_in_passing: tables.iter().flatten().any(|table| table.captures_in_passing()),
            tables,
            standard: self.standard.each_ref().map(|piece| {
                self.pieces.iter().position(|known| known == piece).map(|index| Kind(index as u8))
            }),
            places: std::array::from_fn(|kind| self.place_of(self.pieces.get(kind)?)),
            observes_at_origin: self.observes_at_origin,
            promotions,
            promotion_squares: Side::BOTH.map(|side| self.promotion_squares(side)),
            castling_bits: castling_bits(size),
            coordinates: std::array::from_fn(|index| size.square(index)),
            board: self.setup.board.clone(),
            warnings: std::mem::take(&mut self.warnings),
            pieces: std::mem::take(&mut self.pieces),
            hooks: std::mem::replace(&mut self.hooks, Hooks::new()),
        };
        rules.posts = Side::BOTH.map(|side| rules.derive_posts(side));
        men.iter().for_each(|&(square, man)| rules.diagram.put(square, man));
        rules.diagram = self.with_rights(State::new(&rules))?;
        Ok(rules)
    }

    /// A royal unit that promotes, or can be attacked en passant, is beyond every shortcut.
    fn is_odd_king(&self, man: Man, tables: &[Tables<S>; 2]) -> bool {
        let (kind, area) = (man.kind().index(), self.setup.board.size().area());
        let marks = |from: usize| {
            let mut specials = tables.iter().flat_map(|tables| tables[kind].specials(from as Sq));
            specials.any(|route| route.marks[0].is_some())
        };
        man.is_royal() && (self.pieces[kind].is_pawn() || (0..area).any(marks))
    }

    fn diagram_men(&mut self) -> Result<Vec<(Sq, Man)>, Error> {
        for side in Side::BOTH {
            let royals = self
                .setup
                .units
                .values()
                .filter(|unit| unit.is_royal() && unit.colour.belongs_to(side));
            if royals.count() > 1 {
                return Err(Error::SeveralRoyals(side));
            }
        }
        for (square, unit) in self.setup.buried.clone() {
            self.sq(square)?;
            self.man(&unit);
        }
        let units = std::mem::take(&mut self.setup.units);
        let men =
            units.iter().map(|(square, unit)| Ok((self.sq(*square)?, self.man(unit)))).collect();
        self.setup.units = units;
        men
    }

    /// Tables for promoted pieces are compiled only if something may promote.
    fn promotion_kinds(&mut self) -> Vec<Kind> {
        if !self.pieces.iter().any(Piece::is_pawn) {
            return Vec::new();
        }
        let pieces = self.setup.promotions.clone().unwrap_or_else(|| {
            let order = [Standard::Queen, Standard::Knight, Standard::Rook, Standard::Bishop];
            let is_officer =
                |piece: &&Piece| matches!(role(piece), Role::Officer | Role::Friend | Role::Orphan);
            let in_diagram = self.units().map(|unit| &unit.piece).filter(is_officer);
            order
                .iter()
                .map(|&place| &self.standard[place as usize])
                .chain(in_diagram)
                .cloned()
                .collect()
        });
        let mut kinds = Vec::new();
        for kind in pieces.iter().map(|piece| self.kind(piece)) {
            kinds.extend((!kinds.contains(&kind)).then_some(kind));
        }
        kinds
    }

    fn promotion_squares(&self, side: Side) -> [S; MOST_KINDS] {
        let size = self.setup.board.size();
        let rank_of = |home: Side| {
            let rank = self.promotion_rank.map(|nth| home.rank(nth, size.height()));
            S::from_squares(
                size.squares().filter(|at| Some(at.rank()) == rank).map(|at| size.index(at) as Sq),
            )
        };
        std::array::from_fn(|kind| match self.pieces.get(kind).map(role) {
            Some(Role::Pawn) => rank_of(!side),
            Some(Role::ReversePawn) => rank_of(side),
            _ => S::EMPTY,
        })
    }

    fn tables(&self, cache: &TableCache<S>) -> Result<[Tables<S>; 2], Error> {
        let (mut tables, mut bytes) = ([Vec::new(), Vec::new()], 0);
        for piece in &self.pieces {
            let pair = match self.redefined.iter().rfind(|(old, _)| old == piece) {
                Some((_, definition)) => {
                    cache.get(&variant(piece, definition), &self.setup.board)?
                }
                None => cache.get(piece, &self.setup.board)?,
            };
            bytes += table_bytes(&pair);
            if bytes > TABLE_BYTES {
                return Err(Error::TablesTooLarge);
            }
            let [white, black] = pair;
            if let Some(name) =
                self.needs_routes.filter(|_| !(white.has_routes() && black.has_routes()))
            {
                return Err(Error::Undefined(format!("{name} is not defined for the {piece}")));
            }
            tables[0].push(white);
            tables[1].push(black);
        }
        Ok(tables)
    }

    fn with_rights(&self, mut state: State<'_, S>) -> Result<Placement<S>, Error> {
        HOMES.into_iter().for_each(|square| state.grant_castling(square));
        for &square in &self.setup.no_castling {
            state.revoke_castling(self.sq(square)?);
        }
        if let Some(EnPassant { passed, arrival }) = &self.setup.en_passant {
            let marks = match passed[..] {
                [only] => [only; 2],
                [first, second] => [first, second],
                _ => return Err(Error::EnPassant(*arrival)),
            };
            if !self.setup.units.contains_key(arrival) {
                return Err(Error::EnPassant(*arrival));
            }
            state.offer_en_passant(self.sq(*arrival)?, [self.sq(marks[0])?, self.sq(marks[1])?]);
            state.placement.rights.is_given = true;
        }
        Ok(state.placement)
    }
}

fn castling_bits(size: Size) -> [u8; 256] {
    let mut bits = [0; 256];
    for (bit, square) in HOMES.into_iter().enumerate().filter(|_| size == Size::CHESS) {
        bits[usize::from(square)] = 1 << bit;
    }
    bits
}

fn sources_in_fours<S: SquareSet>(tables: &Tables<S>, squares: S) -> Vec<[S; 4]> {
    let mut rows = Vec::with_capacity(squares.count() as usize * tables.len().div_ceil(4));
    for victim in squares.iter() {
        let source = |kind: usize| tables.get(kind).map_or(S::EMPTY, |table| table.sources(victim));
        rows.extend(
            (0..tables.len()).step_by(4).map(|first| [0, 1, 2, 3].map(|at| source(first + at))),
        );
    }
    rows
}
