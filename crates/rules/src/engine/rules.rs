//! A problem's rules once compiled: its kinds, their tables, and the hooks of its conditions.

use std::sync::Arc;

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_grid::{Board, Offset, Square};
use fairyland_pieces::internal::{Role, Table};
use fairyland_pieces::{Piece, Side};

use super::hooks::Hooks;
use super::{Context, Guarantees, Kind, MOST_KINDS, Man, Placement, Sight};
use crate::{Attribute, Unit};

/// A place in the game array. A condition may put another piece in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standard {
    King,
    Queen,
    Rook,
    Bishop,
    Knight,
    Pawn,
}

impl Standard {
    pub const ALL: [Self; 6] =
        [Self::King, Self::Queen, Self::Rook, Self::Bishop, Self::Knight, Self::Pawn];
}

/// Which moves can be played without asking any effect or `legal` hook, unless they promote.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Inertia {
    None,
    QuietMoves,
    /// Quiet moves, and captures too.
    Captures,
}

/// By kind.
pub(super) type Tables<S> = Vec<Arc<Table<S>>>;

pub struct Rules<S> {
    pub board: Board,
    /// Every square of the board.
    pub squares: S,
    pub diagram: Placement<S>,
    pub context: Context,
    /// What all its conditions, kinds and attributes preserve. Nothing, in a plain search.
    pub guarantees: Guarantees,
    /// See [`Builder::observes_at_origin`](super::Builder::observes_at_origin).
    pub observes_at_origin: bool,
    pub warnings: Vec<String>,
    pub(super) is_simple: bool,
    pub(super) inertia: Inertia,
    pub(super) plain_sight: Option<Sight>,
    pub(super) has_one_rule: bool,
    /// Whether the one rule that makes checks beyond the tables tells which moves may give them.
    pub(super) foresees_checks: bool,
    /// Whether every table lists its routes.
    pub(super) has_routes: bool,
    /// Whether some kind needs a unit on a square to move or attack.
    pub(super) needs_hurdles: bool,
    pub(super) pieces: Vec<Piece>,
    pub(super) roles: [Role; MOST_KINDS],
    pub(super) tables: [Tables<S>; 2],
    /// By side and square, then by kind in fours: where an attack on that square could start.
    pub(super) sources: [Vec<[S; 4]>; 2],
    /// By side and square, then by kind: see [`posts`](Self::posts).
    pub(super) posts: [Vec<S>; 2],
    /// Whether some kind captures on a square other than the one it lands on, en passant aside.
    pub(super) captures_in_passing: bool,
    pub(super) standard: [Option<Kind>; 6],
    pub(super) places: [Option<Standard>; MOST_KINDS],
    pub(super) promotions: Vec<Kind>,
    pub(super) promotion_squares: [[S; MOST_KINDS]; 2],
    pub(super) castling_bits: [u8; 256],
    pub(super) coordinates: [Square; 256],
    pub(super) hooks: Hooks<S>,
}

impl<S: SquareSet> Rules<S> {
    /// Whether only occupancy matters: every guarantee holds, no unit is neutral, and every table
    /// lists its routes. A selection among the legal moves may still apply.
    #[inline(always)]
    pub fn is_simple(&self) -> bool {
        self.is_simple
    }

    /// Whether `side` may play only some of its legal moves.
    #[inline(always)]
    pub fn selects(&self, side: Side) -> bool {
        !self.hooks.priorities[side].is_empty()
    }

    /// Whether no rule changes who observes whom at this `sight`. The tables then tell that, but for
    /// attacks en passant.
    #[inline(always)]
    pub fn observes_by_tables(&self, sight: Sight) -> bool {
        Some(sight) <= self.plain_sight
    }

    /// Whether a single rule breaks guarantees, so that it may count on all that it keeps itself.
    #[inline]
    pub fn has_one_rule(&self) -> bool {
        self.has_one_rule
    }

    /// Whether a rule lets a king castle otherwise than with a rook.
    #[inline]
    pub fn amends_castling(&self) -> bool {
        !self.hooks.castlings.is_empty()
    }

    /// Whether more than one rule has a say in what units move as.
    #[inline]
    pub fn has_rival_powers(&self) -> bool {
        self.hooks.powers.len() > 1
    }

    /// Whether a king's quiet move is legal if the tables show no attack on it afterwards.
    #[inline(always)]
    pub fn foresees_flights(&self) -> bool {
        const NEEDED: Guarantees = Guarantees::FREE_QUIET_MOVES
            .and(Guarantees::LOCAL_QUIET_MOVES)
            .and(Guarantees::CHECKS_NEED_ATTACKS);
        self.guarantees.include(NEEDED)
    }

    /// Whether [`State::key_after`](super::State::key_after) ever has an answer.
    #[inline]
    pub fn foresees_keys(&self) -> bool {
        self.inertia >= Inertia::QuietMoves
    }

    pub fn kinds(&self) -> impl Iterator<Item = Kind> + Clone + use<S> {
        (0..self.pieces.len() as u8).map(Kind)
    }

    /// By kind.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub fn piece(&self, kind: Kind) -> &Piece {
        &self.pieces[kind.index()]
    }

    pub fn kind_of(&self, piece: &Piece) -> Option<Kind> {
        self.kinds().find(|&kind| self.piece(kind) == piece)
    }

    #[inline]
    pub fn role(&self, kind: Kind) -> Role {
        self.roles[kind.index()]
    }

    /// Whether it moves only with powers that other units lend it.
    #[inline]
    pub fn borrows(&self, kind: Kind) -> bool {
        matches!(self.role(kind), Role::Friend | Role::Orphan)
    }

    #[inline]
    pub fn is_pawn(&self, kind: Kind) -> bool {
        matches!(self.role(kind), Role::Pawn | Role::ReversePawn)
    }

    #[inline(always)]
    pub fn table(&self, side: Side, kind: Kind) -> &Table<S> {
        &self.tables[side][kind.index()]
    }

    /// By kind: where a unit of `side` might attack `target` on arriving, as whatever it then is.
    #[inline(always)]
    pub fn posts(&self, side: Side, target: Sq) -> &[S] {
        &self.posts[side][usize::from(target) * self.pieces.len()..]
    }

    pub(super) fn derive_posts(&self, side: Side) -> Vec<S> {
        let mut posts = Vec::with_capacity(self.board.size().area() * self.pieces.len());
        for target in self.squares.iter() {
            let sources = |kind| self.table(side, kind).sources(target);
            let promoted = self.promotions.iter().fold(S::EMPTY, |all, &kind| all | sources(kind));
            let others = self.kinds().filter(|_| self.guarantees.let_kinds_change());
            let changed = others.fold(S::EMPTY, |all, kind| all | sources(kind));
            posts.extend(self.kinds().map(|kind| {
                sources(kind) | changed | (promoted & self.promotion_squares(side, kind))
            }));
        }
        posts
    }

    /// The kind in this place of the game array, if the problem can have it.
    #[inline]
    pub fn standard(&self, place: Standard) -> Option<Kind> {
        self.standard[place as usize]
    }

    /// The place of a kind in the game array, unless it is a fairy piece.
    #[inline]
    pub fn place_of(&self, kind: Kind) -> Option<Standard> {
        self.places[kind.index()]
    }

    /// Whether, promotion aside, a single effect is all that can veto a move once it is played.
    #[inline]
    pub fn has_one_effect(&self) -> bool {
        self.hooks.effects.len() == 2 && self.hooks.legal.is_empty()
    }

    /// What pawns promote to.
    #[inline(always)]
    pub fn promotions(&self) -> &[Kind] {
        &self.promotions
    }

    /// Where a unit of this kind promotes when `side` moves it: nowhere, unless it is a pawn.
    #[inline(always)]
    pub fn promotion_squares(&self, side: Side, kind: Kind) -> S {
        self.promotion_squares[side][kind.index()]
    }

    #[inline(always)]
    pub fn square(&self, square: Sq) -> Square {
        self.coordinates[usize::from(square)]
    }

    /// The index of a square that is on the board.
    #[inline]
    pub fn sq(&self, square: Square) -> Sq {
        self.board.size().index(square) as Sq
    }

    #[inline]
    pub fn step(&self, from: Sq, offset: Offset) -> Option<Sq> {
        self.board.step(self.square(from), offset).map(|square| self.sq(square))
    }

    /// The vector between two squares, as on a flat board.
    #[inline]
    pub fn offset(&self, from: Sq, to: Sq) -> Offset {
        Offset::between(self.square(from), self.square(to))
    }

    /// How many ranks a square lies from `side`'s first.
    #[inline]
    pub fn rank_for(&self, side: Side, square: Sq) -> u8 {
        side.rank(self.square(square).rank(), self.board.size().height())
    }

    pub fn unit(&self, man: Man) -> Unit {
        let piece = self.piece(man.kind()).clone();
        let man = if piece.is_king() { man.without(Attribute::Royal) } else { man };
        Unit { piece, colour: man.colour(), attributes: man.attributes() }
    }

    /// A unit as the engine holds it, if its kind is in play.
    pub fn man(&self, unit: &Unit) -> Option<Man> {
        self.kind_of(&unit.piece).map(|kind| pack(unit, kind))
    }
}

pub(super) fn pack(unit: &Unit, kind: Kind) -> Man {
    let man = Man::new(kind, unit.colour).with_attributes(unit.attributes);
    if unit.is_royal() { man.with(Attribute::Royal) } else { man }
}
