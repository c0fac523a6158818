//! A problem's rules once compiled: its kinds, their tables, and the hooks of its conditions.

use std::sync::Arc;

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_grid::{Board, Offset, Square};
use fairyland_pieces::internal::{Role, Table};
use fairyland_pieces::{Piece, Side};

use crate::rule::hooks::Hooks;
use crate::rule::outcomes::Declarations;
use crate::{Attribute, Flag, Target, Unit};
use crate::{Context, Guarantees, Kind, MOST_KINDS, PackedUnit, Placement, Royalty, Sight};

/// A place in the game array. A condition may put another piece in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the orthodox pieces")]
pub enum Standard {
    King,
    Queen,
    Rook,
    Bishop,
    Knight,
    Pawn,
}

impl Standard {
    /// Every place, in order.
    pub const ALL: [Self; 6] =
        [Self::King, Self::Queen, Self::Rook, Self::Bishop, Self::Knight, Self::Pawn];
}

/// Which moves can be played without asking any effect or `legal` hook, unless they promote.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum EffectFree {
    None,
    QuietMoves,
    /// Quiet moves, and captures too.
    Captures,
}

/// By kind.
pub(crate) type Tables<S> = Vec<Arc<Table<S>>>;

/// One of a problem's conditions, attributes and piece rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleId(pub(crate) usize);

/// A problem's rules once compiled.
#[non_exhaustive]
pub struct Rules<S> {
    /// The board.
    pub board: Board,
    pub(crate) cutoffs: crate::state::cutoff::Cutoffs,
    /// Every square of the board, holes included.
    pub squares: S,
    /// The position from which play starts.
    pub diagram: Placement<S>,
    /// In a proof game, the position that play is to reach.
    pub target: Option<Target<S>>,
    /// What is known of the stipulation and the search.
    pub context: Context,
    /// What all its conditions, kinds and attributes preserve. Nothing, in a plain search.
    pub guarantees: Guarantees,
    /// Whether a rule has [`Property::OBSERVES_AT_ORIGIN`](crate::Property::OBSERVES_AT_ORIGIN).
    pub observes_at_origin: bool,
    pub(crate) keeps_kinds: bool,
    /// Which kings are royal.
    pub royalty: Royalty,
    /// What a user should know about how the conditions are read.
    pub warnings: Vec<String>,
    pub(crate) allows_idle_check: bool,
    pub(crate) invisibles: u8,
    pub(crate) is_simple: bool,
    pub(crate) effect_free: EffectFree,
    pub(crate) plain_sight: Option<Sight>,
    /// By [`RuleId`].
    pub(crate) preserved_by_others: Vec<Guarantees>,
    /// Whether the one rule that makes checks beyond the tables tells which moves may give them.
    pub(crate) foresees_checks: bool,
    /// Whether every table lists its routes.
    pub(crate) has_routes: bool,
    /// Whether some kind needs a unit on a square to move or attack.
    pub(crate) needs_hurdles: bool,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) roles: [Role; MOST_KINDS],
    pub(crate) borrowers: [bool; MOST_KINDS],
    /// What each flag shows in a record, if anything.
    pub(crate) flags: Vec<Option<Attribute>>,
    /// Where each unit of the diagram stands, in the order of their identities.
    pub(crate) diagram_squares: Vec<Sq>,
    pub(crate) tables: [Tables<S>; 2],
    /// By side and square, then by kind in fours: where an attack on that square could start.
    pub(crate) sources: [Vec<[S; 4]>; 2],
    /// By side and square, then by kind: see [`posts`](Self::posts).
    pub(crate) posts: [Vec<S>; 2],
    /// Whether some kind captures on a square other than the one it lands on, en passant aside.
    pub(crate) captures_in_passing: bool,
    pub(crate) standard: [Option<Kind>; 6],
    pub(crate) places: [Option<Standard>; MOST_KINDS],
    pub(crate) promotions: Vec<Kind>,
    pub(crate) usual_promotions: Vec<Kind>,
    /// The pawns that have other promotions than the usual, each with its own.
    pub(crate) own_promotions: Vec<(Kind, Vec<Kind>)>,
    pub(crate) promotion_squares: [[S; MOST_KINDS]; 2],
    pub(crate) castling_bits: [u8; 256],
    pub(crate) coordinates: [Square; 256],
    pub(crate) hooks: Hooks<S>,
    pub(crate) declarations: Declarations<S>,
}

impl<S: SquareSet> Rules<S> {
    /// Whether only occupancy matters: every guarantee holds, no unit is neutral, and every table
    /// lists its routes. A selection among the legal moves may still apply.
    #[doc(hidden)]
    #[inline(always)]
    pub fn is_simple(&self) -> bool {
        self.is_simple
    }

    /// Whether `side` may play only some of its legal moves.
    #[inline(always)]
    pub fn selects(&self, side: Side) -> bool {
        !self.hooks.priorities[side].is_empty()
    }

    /// Whether a selection may leave `side` none of its legal moves.
    #[inline(always)]
    pub fn selects_strictly(&self, side: Side) -> bool {
        self.hooks.priorities[side].iter().any(|priority| priority.is_strict)
    }

    /// Whether no rule changes who observes whom at this `sight`. The tables then tell that, but for
    /// attacks en passant.
    #[inline(always)]
    pub fn observes_by_tables(&self, sight: Sight) -> bool {
        Some(sight) <= self.plain_sight
    }

    /// Whether every rule but `rule` preserves `wanted`, for a shortcut of its own. Never in a plain
    /// search, nor of effects where a side may be unsettled.
    #[inline]
    pub fn others_preserve(&self, rule: RuleId, wanted: Guarantees) -> bool {
        self.preserved_by_others[rule.0].include(wanted)
    }

    /// False in a plain search, which shortcuts are tested against. One that needs no guarantee
    /// asks this.
    #[inline(always)]
    pub fn allows_shortcuts(&self) -> bool {
        !self.context.plain
    }

    /// Whether a rule lets a king castle otherwise than with a rook.
    #[inline]
    pub fn amends_castling(&self) -> bool {
        !self.hooks.castlings.is_empty()
    }

    /// Whether a king's quiet move is legal if the tables show no attack on it afterwards.
    #[doc(hidden)]
    #[inline(always)]
    pub fn foresees_flights(&self) -> bool {
        const NEEDED: Guarantees = Guarantees::FREE_QUIET_MOVES
            .and(Guarantees::LOCAL_QUIET_MOVES)
            .and(Guarantees::CHECKS_NEED_ATTACKS);
        self.guarantees.include(NEEDED)
    }

    /// Whether that holds if they also show that it gives no check.
    #[inline(always)]
    pub(crate) fn foresees_checkless_flights(&self) -> bool {
        const NEEDED: Guarantees = Guarantees::FREE_CHECKLESS_MOVES
            .and(Guarantees::PLAIN_QUIET_MOVES)
            .and(Guarantees::ORTHODOX_CHECKS);
        self.guarantees.include(NEEDED) && self.has_routes
    }

    /// Whether [`State::key_after`](crate::State::key_after) ever has an answer.
    #[doc(hidden)]
    #[inline]
    pub fn foresees_keys(&self) -> bool {
        self.effect_free >= EffectFree::QuietMoves
    }

    /// How many units are on the board unseen, besides those of the diagram.
    pub fn invisibles(&self) -> usize {
        self.invisibles.into()
    }

    /// Every kind in play.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> + Clone + use<S> {
        (0..self.pieces.len() as u8).map(Kind)
    }

    /// By kind.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The piece of a kind.
    pub fn piece(&self, kind: Kind) -> &Piece {
        &self.pieces[kind.index()]
    }

    /// The kind of a piece, if it is in play.
    pub fn kind_of(&self, piece: &Piece) -> Option<Kind> {
        self.kinds().find(|&kind| self.piece(kind) == piece)
    }

    /// What the rules must know of a kind besides its moves.
    #[inline]
    pub fn role(&self, kind: Kind) -> Role {
        self.roles[kind.index()]
    }

    /// Whether it moves only with powers that other units lend it.
    #[inline]
    pub fn borrows(&self, kind: Kind) -> bool {
        self.borrowers[kind.index()]
    }

    /// Whether it promotes, as a pawn does.
    #[inline]
    pub fn is_pawn(&self, kind: Kind) -> bool {
        matches!(self.role(kind), Role::Pawn | Role::ReversePawn)
    }

    /// How a unit of this kind moves for `side`.
    #[inline(always)]
    pub fn table(&self, side: Side, kind: Kind) -> &Table<S> {
        &self.tables[side][kind.index()]
    }

    /// By kind: where a unit of `side` might attack `target` on arriving, as whatever it then is.
    #[doc(hidden)]
    #[inline(always)]
    pub fn posts(&self, side: Side, target: Sq) -> &[S] {
        &self.posts[side][usize::from(target) * self.pieces.len()..]
    }

    pub(crate) fn derive_posts(&self, side: Side) -> Vec<S> {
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

    /// What a unit of this kind promotes to, if it promotes.
    #[inline]
    pub fn promotions_of(&self, kind: Kind) -> &[Kind] {
        let own = self.own_promotions.iter().find(|(pawn, _)| *pawn == kind);
        own.map_or(&self.usual_promotions, |(_, kinds)| kinds)
    }

    /// What any pawn may promote to.
    #[inline(always)]
    pub fn promotions(&self) -> &[Kind] {
        &self.promotions
    }

    /// Where a unit of this kind promotes when `side` moves it: nowhere, unless it is a pawn.
    #[inline(always)]
    pub fn promotion_squares(&self, side: Side, kind: Kind) -> S {
        self.promotion_squares[side][kind.index()]
    }

    /// The square of an index.
    #[inline(always)]
    pub fn square(&self, square: Sq) -> Square {
        self.coordinates[usize::from(square)]
    }

    /// The index of a square that is on the board.
    #[inline]
    pub fn sq(&self, square: Square) -> Sq {
        self.board.size().index(square) as Sq
    }

    /// The square so far away, if it is on the board and no hole of the diagram.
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

    /// Where a unit stood in the diagram, if it has an [identity](PackedUnit::identity).
    #[inline]
    pub fn diagram_square(&self, unit: PackedUnit) -> Option<Sq> {
        self.diagram_squares.get(unit.identity().checked_sub(1)?).copied()
    }

    /// The attributes in play.
    pub fn attributes(&self) -> impl Iterator<Item = Attribute> {
        self.flags.iter().flatten().copied()
    }

    /// The flag of the units that have an attribute, if it is in play.
    pub fn flag_of(&self, attribute: Attribute) -> Option<Flag> {
        self.flags.iter().position(|&known| known == Some(attribute)).map(Flag::numbered)
    }

    /// A unit as records show it.
    pub fn unpack(&self, unit: PackedUnit) -> Unit {
        let piece = self.piece(unit.kind()).clone();
        let unit = if piece.is_king() { unit.without(Flag::ROYAL) } else { unit };
        let flags = self.flags.iter().enumerate().filter(|(at, _)| unit.has(Flag::numbered(*at)));
        flags.filter_map(|(_, shown)| *shown).fold(Unit::new(unit.colour(), piece), Unit::with)
    }

    /// A unit as the board holds it, if its kind and attributes are in play.
    pub fn pack(&self, unit: &Unit) -> Option<PackedUnit> {
        let plain = PackedUnit::new(self.kind_of(&unit.piece)?, unit.colour);
        let is_ordinary = self.royalty == Royalty::NoKing && unit.piece.is_king();
        let plain = if unit.is_royal() && !is_ordinary { plain.with(Flag::ROYAL) } else { plain };
        unit.attributes().try_fold(plain, |packed, it| Some(packed.with(self.flag_of(it)?)))
    }
}
