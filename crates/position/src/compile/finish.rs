//! Finishing the rules: the tables, the diagram, and which shortcuts are sound.

use fairyland_grid::Size;
use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::internal::{Role, TableCache, own_promotions, role, table_bytes, variant};
use fairyland_pieces::{Piece, Side};
use fairyland_source::internal::limits::TABLE_BYTES;

use super::rules::{EffectFree, Tables};
use crate::board::packed_unit::{MOST_FLAGS, MOST_IDENTITIES};
use crate::board::placement::{HOMES, MOST_SLOTS};
use crate::rule::hooks::Hooks;
use crate::{
    Builder, Colour, EnPassant, Error, Guarantees, Kind, MOST_KINDS, PackedUnit, Placement,
    Property, Royalty, RuleId, Rules, Stage, Standard, State,
};

const MOST_INVISIBLES: u8 = 15;

impl<S: SquareSet> Builder<S> {
    /// Brings the pieces of the diagram into play, and what its pawns may promote to.
    pub(super) fn add_diagram_kinds(&mut self) -> Result<(), Error> {
        for side in Side::BOTH {
            let units = self.setup.units.values();
            if units.filter(|it| self.is_royal(it) && it.colour.belongs_to(side)).count() > 1 {
                return Err(Error::SeveralRoyals(side));
            }
        }
        for (square, unit) in self.setup.buried.clone().into_iter().chain(self.setup.units.clone())
        {
            self.sq(square)?;
            self.kind(&unit.piece);
        }
        for unit in self.target.clone().iter().flat_map(|target| target.values()) {
            self.kind(&unit.piece);
        }
        if self.setup.invisibles > 0 {
            Standard::ALL.into_iter().for_each(|place| _ = self.standard_kind(place));
            self.kind(&Piece::INVISIBLE);
        }
        self.usual_promotions = self.promotion_kinds(None);
        self.promotions = self.usual_promotions.clone();
        for pawn in self.pieces.clone() {
            if let Some(officers) = own_promotions(&pawn) {
                let (pawn, kinds) = (self.kind(&pawn), self.promotion_kinds(Some(officers)));
                let new = kinds.iter().filter(|kind| !self.promotions.contains(kind));
                self.promotions.extend(new.copied().collect::<Vec<_>>());
                self.own_promotions.push((pawn, kinds));
            }
        }
        Ok(())
    }

    pub(super) fn finish(mut self, cache: &TableCache<S>) -> Result<Rules<S>, Error> {
        let units = self.diagram_units()?;
        let target = self.packed_target()?;
        self.check_limits()?;
        let tables = self.tables(cache)?;
        let is_plain = self.context.plain
            || units.iter().any(|&(_, unit)| self.is_irregular_king(unit, &tables));
        self.declarations.is_incomplete |= is_plain;
        let shared = |skipped: Option<usize>| {
            let claims = self.claims.iter().enumerate().filter(|(at, _)| Some(*at) != skipped);
            if is_plain { Guarantees::NONE } else { Guarantees::shared_by(claims.map(|it| *it.1)) }
        };
        let guarantees = shared(None);
        // A rule's own shortcut does not ask whether a side is unsettled.
        let unsure = Guarantees::PLAIN_EFFECTS.when(self.hooks.may_unsettle());
        let preserved_by_others =
            (0..self.claims.len()).map(|at| shared(Some(at)).without(unsure)).collect();
        let size = self.setup.board.size();
        let squares = S::from_squares((0..size.area()).map(|index| index as Sq));
        let is_simple = guarantees.include(Guarantees::ONLY_CONFIGURES)
            && self.hooks.only_select()
            && !self.context.identifies_units
            && self.royalty == Royalty::EveryKing
            && self.units().all(|unit| unit.colour != Colour::Neutral)
            && tables.iter().flatten().all(|table| table.is_plain());
        let effect_free = self.effect_free(guarantees);
        let has_routes = tables.iter().flatten().all(|table| table.has_routes());
        let foresees_checks = self.foresees_checks()
            && has_routes
            && guarantees.include(Guarantees::PLAIN_QUIET_MOVES);
        self.hooks
            .effects
            .insert(0, (Stage::Promotion, Box::new(|state, turn| state.promote_mover(turn))));
        self.hooks.effects.sort_by_key(|(stage, _)| *stage);
        let mut rules = Rules {
            cutoffs: Default::default(),
            squares,
            invisibles: self.setup.invisibles,
            diagram: Placement::new(std::mem::take(&mut self.memory)),
            target: None,
            declarations: std::mem::take(&mut self.declarations),
            context: self.context,
            guarantees,
            preserved_by_others,
            is_simple,
            effect_free,
            plain_sight: self.hooks.plain_sight().filter(|_| !is_plain),
            foresees_checks,
            has_routes,
            needs_hurdles: tables.iter().flatten().any(|table| table.needs_hurdles()),
            roles: std::array::from_fn(|kind| self.pieces.get(kind).map(role).unwrap_or_default()),
            borrowers: std::array::from_fn(|kind| {
                self.pieces.get(kind).is_some_and(Piece::borrows)
            }),
            sources: tables.each_ref().map(|tables| sources_in_fours(tables, squares)),
            posts: Default::default(),
            captures_in_passing: tables.iter().flatten().any(|table| table.captures_in_passing()),
            tables,
            standard: self.standard.each_ref().map(|piece| {
                self.pieces.iter().position(|known| known == piece).map(|index| Kind(index as u8))
            }),
            places: std::array::from_fn(|kind| self.place_of(self.pieces.get(kind)?)),
            royalty: self.royalty,
            allows_idle_check: self.has(Property::ALLOWS_IDLE_CHECK),
            keeps_kinds: self.has(Property::KEEPS_KINDS),
            observes_at_origin: self.has(Property::OBSERVES_AT_ORIGIN),
            promotion_squares: Side::BOTH.map(|side| self.promotion_squares_by_kind(side)),
            promotions: std::mem::take(&mut self.promotions),
            usual_promotions: std::mem::take(&mut self.usual_promotions),
            own_promotions: std::mem::take(&mut self.own_promotions),
            castling_bits: castling_bits(size),
            coordinates: std::array::from_fn(|index| size.square(index)),
            diagram_squares: units.iter().map(|&(square, _)| square).collect(),
            board: self.setup.board.clone(),
            warnings: std::mem::take(&mut self.warnings),
            pieces: std::mem::take(&mut self.pieces),
            flags: std::mem::take(&mut self.flags),
            hooks: std::mem::replace(&mut self.hooks, Hooks::new()),
        };
        rules.target = target.map(|mut target| {
            target.units.iter_mut().for_each(|(_, unit)| *unit = rules.shown(*unit));
            target
        });
        rules.posts = Side::BOTH.map(|side| rules.derive_posts(side));
        units.iter().for_each(|&(square, unit)| rules.diagram.put(square, unit));
        for &hole in self.setup.board.holes() {
            rules.diagram.add_hole(self.sq(hole)?);
        }
        rules.diagram = self.with_rights(State::new(&rules))?;
        Ok(rules)
    }

    fn check_limits(&self) -> Result<(), Error> {
        let cause = if self.pieces.len() > MOST_KINDS {
            return Err(Error::TooManyKinds);
        } else if self.memory.len() > MOST_SLOTS {
            "the conditions need to remember too much".into()
        } else if self.flags.len() > MOST_FLAGS {
            format!(
                "the problem is over the limit of {} attributes besides royalty",
                MOST_FLAGS - 1
            )
        } else if self.setup.invisibles > MOST_INVISIBLES {
            format!("the problem is over the limit of {MOST_INVISIBLES} invisible units")
        } else if self.context.identifies_units && self.setup.units.len() > MOST_IDENTITIES {
            format!("a rule that follows single units is limited to {MOST_IDENTITIES} of them")
        } else {
            return Ok(());
        };
        Err(Error::Undefined(cause))
    }

    /// Whether just one rule makes checks beyond the tables, and it tells which moves may give them.
    fn foresees_checks(&self) -> bool {
        let breaks = |&at: &usize| !self.claims[at].include(Guarantees::CHECKS_NEED_ATTACKS);
        let breakers: Vec<_> = (0..self.claims.len()).filter(breaks).map(RuleId).collect();
        matches!(breakers[..], [only] if self.foreseers.contains(&only))
    }

    /// To be asked before the promotion joins the effects.
    fn effect_free(&self, guarantees: Guarantees) -> EffectFree {
        let hooks = &self.hooks;
        let is_quiet = guarantees.include(Guarantees::PLAIN_QUIET_MOVES)
            && hooks.legal.is_empty()
            && hooks.on_skip.is_empty();
        let remembers = !self.memory.is_empty() || hooks.may_unsettle();
        if is_quiet && hooks.effects.is_empty() && hooks.sequel.is_empty() {
            EffectFree::Captures
        } else if is_quiet && guarantees.include(Guarantees::FREE_QUIET_MOVES) && !remembers {
            EffectFree::QuietMoves
        } else {
            EffectFree::None
        }
    }

    /// A royal unit that promotes, or can be attacked en passant, is beyond every shortcut.
    fn is_irregular_king(&self, unit: PackedUnit, tables: &[Tables<S>; 2]) -> bool {
        let (kind, area) = (unit.kind().index(), self.setup.board.size().area());
        let marks = |from: usize| {
            let mut specials = tables.iter().flat_map(|tables| tables[kind].specials(from as Sq));
            specials.any(|route| route.marks[0].is_some())
        };
        unit.is_royal() && (self.pieces[kind].is_pawn() || (0..area).any(marks))
    }

    fn diagram_units(&mut self) -> Result<Vec<(Sq, PackedUnit)>, Error> {
        let mut units = Vec::new();
        for (square, unit) in self.setup.units.clone() {
            let identity = if self.context.identifies_units { units.len() + 1 } else { 0 };
            units.push((self.sq(square)?, self.pack(&unit).with_identity(identity)));
        }
        Ok(units)
    }

    /// Tables for promoted pieces are compiled only if something may promote.
    fn promotion_kinds(&mut self, officers: Option<Vec<Piece>>) -> Vec<Kind> {
        if !self.pieces.iter().any(Piece::is_pawn) {
            return Vec::new();
        }
        let pieces = self.setup.promotions.clone().unwrap_or_else(|| {
            let order = [Standard::Queen, Standard::Knight, Standard::Rook, Standard::Bishop];
            let is_officer = |piece: &&Piece| role(piece) == Role::Officer || piece.borrows();
            let in_diagram = self.units().map(|unit| &unit.piece).filter(is_officer);
            let officers = officers
                .unwrap_or_else(|| order.map(|it| self.standard[it as usize].clone()).into());
            let king = &self.standard[Standard::King as usize];
            let king = (self.royalty != Royalty::EveryKing).then_some(king);
            king.into_iter()
                .chain(&officers)
                .chain(&self.more_promotions)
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

    fn promotion_squares_by_kind(&self, side: Side) -> [S; MOST_KINDS] {
        let size = self.setup.board.size();
        let rank_of = |home: Side| {
            let rank = self.promotion_rank.map(|nth| home.rank(nth, size.height()));
            S::from_squares(
                size.squares().filter(|at| Some(at.rank()) == rank).map(|at| size.index(at) as Sq),
            )
        };
        std::array::from_fn(|kind| match self.pieces.get(kind).map(role) {
            Some(Role::Pawn) => self.promotion_squares[side].unwrap_or_else(|| rank_of(!side)),
            Some(Role::ReversePawn) => {
                self.promotion_squares[!side].unwrap_or_else(|| rank_of(side))
            }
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
        if self.has(Property::RESTORES_KINGS) {
            state.grant_castling_to_royal_pieces();
        }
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
