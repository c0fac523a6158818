//! The rules of a problem while its conditions are still adding to them.

use std::any::Any;
use std::collections::BTreeMap;
use std::fmt::Display;

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_grid::{Size, Square};
use fairyland_pieces::Piece;
use fairyland_pieces::internal::variant;

use crate::board::placement::MOST_SLOTS;
use crate::rule::hooks::Hooks;
use crate::rule::outcomes::Declarations;
use crate::{
    Attribute, Condition, Context, Error, Flag, Guarantees, Kind, MOST_KINDS, PackedUnit, Property,
    Royalty, RuleId, Setup, Slot, Standard, Unit,
};

/// What a [`Rule`](crate::Rule) installs itself in: it adds hooks, memory and pieces.
///
/// Questions about a position come in layers, and a hook belongs to one. About the same position
/// it asks only those above its own in this table. It may play a [trial](crate::State::trial) move
/// and ask any layer about the result, if that recursion ends. Every hook but an effect leaves the
/// position as it found it.
///
/// | Hooks | Question |
/// |---|---|
/// | [`obstacles`](Self::obstacles), [`reaches`](Self::reaches) | Is this geometrically possible? |
/// | [`powers`](Self::powers) | What does the unit move as, and from where? |
/// | [`may_act`](Self::may_act), [`observes`](Self::observes), [`may_move`](Self::may_move), [`may_take`](Self::may_take) | May it move at all? May it capture this? |
/// | [`threatens`](Self::threatens), [`checks`](Self::checks), [`extra_checks`](Self::extra_checks), [`checks_elsewhere`](Self::checks_elsewhere), [`in_check`](Self::in_check) | Is that attack a check? |
/// | [`extra_moves`](Self::extra_moves), [`side_moves`](Self::side_moves), [`castlings`](Self::castlings), [`permits`](Self::permits) | Which other moves are there, and which are barred? |
/// | [`effect`](Self::effect) | What else happens? |
/// | [`legal`](Self::legal) | Is the result legal? |
/// | [`priority`](Self::priority), [`strict_priority`](Self::strict_priority) | Which legal moves may be played? |
/// | [`has_lost`](Self::has_lost), [`immobile`](Self::immobile), [`ending`](Self::ending) | What does it mean to have no move? |
///
/// For speed alone, a rule may declare its [`outcomes`](Self::outcomes),
/// [`possible_powers`](Self::possible_powers), [`possible_moves`](Self::possible_moves),
/// [`possible_additions`](Self::possible_additions),
/// [`possible_removals`](Self::possible_removals) and
/// [`possible_arrivals`](Self::possible_arrivals).
#[non_exhaustive]
pub struct Builder<S> {
    /// A condition may amend the diagram, the board and the promotions here.
    pub setup: Setup,
    /// What is known of the stipulation and the search.
    pub context: Context,
    /// The pieces of the game array, by [`Standard`].
    pub standard: [Piece; 6],
    /// The rank on which pawns promote, counted from 0 at the far end. `None` if they never do.
    pub promotion_rank: Option<u8>,
    /// Which kings are royal.
    pub royalty: Royalty,
    /// By side: where its pawns promote, if not on that rank.
    pub promotion_squares: [Option<S>; 2],
    /// What pawns may promote to besides the usual pieces, unless the setup lists the promotions.
    pub more_promotions: Vec<Piece>,
    /// What a user should know about how the conditions are read.
    pub warnings: Vec<String>,
    pub(crate) hooks: Hooks<S>,
    pub(crate) declarations: Declarations<S>,
    /// The position that play is to reach, if any. `setup` then holds the first one.
    pub(super) target: Option<BTreeMap<Square, Unit>>,
    pub(super) pieces: Vec<Piece>,
    pub(super) promotions: Vec<Kind>,
    pub(super) redefined: Vec<(Piece, String)>,
    pub(super) usual_promotions: Vec<Kind>,
    pub(super) own_promotions: Vec<(Kind, Vec<Kind>)>,
    pub(super) memory: Vec<u32>,
    pub(super) needs_routes: Option<&'static str>,
    /// What each flag shows in a record, if anything.
    pub(super) flags: Vec<Option<Attribute>>,
    /// What each rule installed so far preserves, by [`RuleId`].
    pub(super) claims: Vec<Guarantees>,
    /// The rules that have a `checkers` hook.
    pub(super) foreseers: Vec<RuleId>,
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
            royalty: Royalty::default(),
            promotion_squares: [None; 2],
            more_promotions: Vec::new(),
            warnings: Vec::new(),
            hooks: Hooks::new(),
            declarations: Declarations::default(),
            target: None,
            pieces: Vec::new(),
            promotions: Vec::new(),
            usual_promotions: Vec::new(),
            own_promotions: Vec::new(),
            redefined: Vec::new(),
            memory: Vec::new(),
            needs_routes: None,
            flags: vec![Some(Attribute::ROYAL)],
            claims: Vec::new(),
            foreseers: Vec::new(),
        }
    }

    /// Brings a piece into play. Those of the diagram, and promotions, come by themselves.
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

    /// Brings into play, as a kind of its own, `piece` with other moves in the piece language.
    pub fn variant_kind(&mut self, piece: &Piece, definition: &'static str) -> Kind {
        self.kind(&variant(piece, definition))
    }

    /// The pieces in play so far. For a [`PieceRule`](crate::PieceRule), that is all of them.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The place of a piece in the game array, unless it is a fairy piece.
    pub fn place_of(&self, piece: &Piece) -> Option<Standard> {
        Standard::ALL.into_iter().find(|&place| self.standard[place as usize] == *piece)
    }

    /// Brings an attribute and its rule into play, and gives the flag of the units that have it.
    pub fn attribute(&mut self, attribute: Attribute) -> Flag {
        let known = self.flags.iter().position(|&known| known == Some(attribute));
        known.map_or_else(|| self.new_flag(Some(attribute)), Flag::numbered)
    }

    /// A flag that travels with a unit, and that no record shows.
    pub fn flag(&mut self) -> Flag {
        self.new_flag(None)
    }

    fn new_flag(&mut self, shown: Option<Attribute>) -> Flag {
        self.flags.push(shown);
        Flag::numbered(self.flags.len() - 1)
    }

    /// Gives each unit of the diagram an identity, which it keeps through every change. See
    /// [`Rules::diagram_square`](crate::Rules::diagram_square).
    pub fn identify_units(&mut self) {
        self.context.identifies_units = true;
    }

    /// A unit as the board holds it. Its piece and attributes come into play.
    pub fn pack(&mut self, unit: &Unit) -> PackedUnit {
        let plain = PackedUnit::new(self.kind(&unit.piece), unit.colour);
        let attributes = unit.attributes().chain(self.is_royal(unit).then_some(Attribute::ROYAL));
        attributes.fold(plain, |packed, attribute| packed.with(self.attribute(attribute)))
    }

    pub(super) fn is_royal(&self, unit: &Unit) -> bool {
        let is_fellow = |other: &&Unit| other.piece.is_king() && other.colour == unit.colour;
        match self.royalty {
            _ if !unit.piece.is_king() => unit.is_royal(),
            Royalty::EveryKing => true,
            Royalty::SoleKing => self.setup.units.values().filter(is_fellow).count() == 1,
            Royalty::NoKing => false,
        }
    }

    /// Gives a piece other moves, written in the piece language.
    pub fn redefine(&mut self, piece: &Piece, definition: &str) {
        self.redefined.push((piece.clone(), definition.into()));
    }

    /// Whether a rule installed so far has given a piece other moves.
    pub fn is_redefined(&self, piece: &Piece) -> bool {
        self.redefined.iter().any(|(known, _)| known == piece)
    }

    /// Reserves words of memory with these values in the diagram, and returns the first.
    /// They are part of the position and of its key.
    pub fn memory(&mut self, initial: impl IntoIterator<Item = u32>) -> Slot {
        let first = Slot(self.memory.len().min(MOST_SLOTS) as u16);
        self.memory.extend(initial);
        first
    }

    /// Reserves a word that holds up to three squares, for
    /// [`State::recall_squares`](crate::State::recall_squares).
    pub fn memory_of_squares(&mut self, squares: S) -> Slot {
        self.memory([crate::state::word_of(squares)])
    }

    /// Whether some condition or attribute of the problem declares `property`.
    pub fn has(&self, property: Property) -> bool {
        self.setup.conditions.iter().any(|it| it.rule.properties().contains(&property))
            || self.flags.iter().flatten().any(|it| it.properties().contains(&property))
    }

    /// The problem's conditions of one of the caller's own types, for a rule that several keywords
    /// set up between them. Other rules are known only by their [`Property`].
    pub fn settings<R: Any>(&self) -> impl Iterator<Item = &R> {
        self.setup.conditions.iter().filter_map(|it| (&*it.rule as &dyn Any).downcast_ref())
    }

    /// The rule that is being installed, for [`Rules::others_preserve`](crate::Rules::others_preserve).
    pub fn rule_id(&self) -> RuleId {
        RuleId(self.claims.len())
    }

    /// The units of the diagram, buried ones included, and those that a proof game is to end with.
    pub fn units(&self) -> impl Iterator<Item = &Unit> {
        let buried = self.setup.buried.iter().map(|(_, unit)| unit);
        self.setup.units.values().chain(buried).chain(self.target.iter().flat_map(BTreeMap::values))
    }

    /// The index of a square, or an error if it is off the board.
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

    pub(super) fn install(&mut self, condition: &Condition) -> Result<(), Error> {
        self.admit(condition.rule.preserves(), |rules| condition.install(rules))
    }

    /// An attribute's effects come before those of the conditions in the same stage. Its rule may
    /// bring further attributes into play.
    pub(super) fn install_attributes(&mut self) -> Result<(), Error> {
        let (of_conditions, mut at) = (self.hooks.effects.len(), 1);
        while let Some(&shown) = self.flags.get(at) {
            if let Some(attribute) = shown {
                let flag = Flag::numbered(at);
                self.admit(attribute.preserves(), |rules| attribute.install(rules, flag))?;
            }
            at += 1;
        }
        self.hooks.effects.rotate_left(of_conditions);
        Ok(())
    }

    /// Installs one rule, and notes what it preserves.
    fn admit(
        &mut self,
        mut claimed: Guarantees,
        install: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (checkers, promotions) = (self.hooks.checkers.len(), self.hooks.promotions.len());
        let (widenings, unsettled) = (self.declarations.widenings(), self.hooks.unsettled.len());
        let tally = self.tally();
        install(self)?;
        if self.hooks.checkers.len() > checkers {
            self.foreseers.push(self.rule_id());
        }
        if self.hooks.promotions.len() > promotions {
            claimed = claimed.without(Guarantees::PLAIN_EFFECTS);
        }
        let is_plain = claimed.include(Guarantees::PLAIN_EFFECTS | Guarantees::NO_NEW_MOVES)
            && self.hooks.unsettled.len() == unsettled;
        self.declarations.is_incomplete |= !is_plain && self.declarations.widenings() == widenings;
        self.note_premises(tally, claimed);
        self.claims.push(claimed);
        Ok(())
    }
}
