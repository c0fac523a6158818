//! What the rules declare, in the form in which patterns ask for it.

use fairyland_grid::Size;
use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;
use fairyland_rules::Cause;
use fairyland_rules::internal::{
    Candidate, Colour, Ending, Flag, Guarantees, Kind, Lending, Occasion, PackedUnit, Power,
    Powers, Premises, Rules, State,
};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::movement::outcomes;

/// What a unit may be after a move, each with the squares on which it may then stand.
pub(super) type Ends<S> = SmallVec<[(PackedUnit, S); 2]>;

/// What a capture may leave of the two parties. The victim may also stay off the board.
pub(super) struct Aftermath<S> {
    pub(super) capturer: Ends<S>,
    pub(super) victim: Ends<S>,
}

pub(super) struct Model<'r, S> {
    pub(super) rules: &'r Rules<S>,
    pub(super) premises: Premises,
    pub(super) ending: Ending,
    pub(super) loser: Side,
    /// The kinds that the loser's units other than the king may ever have.
    pub(super) loser_kinds: Vec<Kind>,
    /// Whether a quiet move does nothing but shift its unit and promote it.
    pub(super) has_plain_quiet_moves: bool,
    /// Whether a capturer stays as and where a quiet move would leave it under orthodox rules.
    pub(super) has_plain_capturers: bool,
    pub(super) has_rebirths: bool,
    pub(super) needs_hurdles: bool,
    pub(super) has_lenders: bool,
    /// By square: where the winner's units stand to which one on it lends, or which lend to it.
    partners: Vec<S>,
    /// By side and square.
    geometry: [Vec<S>; 2],
    /// The same, or empty if no rule asks for contact.
    contacts: [Vec<S>; 2],
    /// An empty board, on which units are put to be asked for their powers.
    bare: State<'r, S>,
    powers: FxHashMap<(Side, Sq, PackedUnit, PackedUnit), Powers>,
    outcomes: FxHashMap<(u8, Side, PackedUnit, Sq), Option<Ends<S>>>,
}

impl<'r, S: SquareSet> Model<'r, S> {
    pub(super) fn new(rules: &'r Rules<S>, ending: Ending, loser: Side) -> Option<Self> {
        let mut premises = rules.premises()?;
        if ending == Ending::Stalemate && !premises.has_quiet_flights {
            return None;
        }
        let has_rebirths = rules.outcome_rules(Occasion::Captured) > 0;
        // A king that comes back can be captured, and the patterns know of no such move.
        let royals = rules.kinds().flat_map(|kind| {
            Side::BOTH.map(|side| (side, PackedUnit::new(kind, side.into()).with(Flag::ROYAL)))
        });
        let returns = |(side, royal): (Side, PackedUnit)| {
            let mut squares = rules.squares.iter();
            squares.any(|at| !rules.outcomes(Occasion::Captured, !side, royal, at).is_empty())
        };
        let mut royals = royals.filter(|&(_, it)| may_be_royal(rules, it.kind()));
        premises.knows_captures &= !(has_rebirths && royals.any(returns));
        let mut partners = vec![S::EMPTY; rules.board.size().area()];
        for square in rules.squares.iter() {
            if let Some(lender) = rules.lender(!loser, square) {
                partners[usize::from(square)] |= S::of(lender);
                partners[usize::from(lender)] |= S::of(square);
            }
        }
        let mut bare = State::new(rules);
        bare.occupied().iter().for_each(|at| _ = bare.remove(at, Cause::Implied));
        Some(Self {
            rules,
            premises,
            ending,
            loser,
            loser_kinds: kinds_of(rules, premises, loser),
            has_plain_quiet_moves: rules.guarantees.include(Guarantees::PLAIN_QUIET_MOVES)
                && premises.knows_promotions,
            has_plain_capturers: premises.knows_captures
                && rules.outcome_rules(Occasion::Capture) == 0,
            has_rebirths,
            has_lenders: partners.iter().any(|it| it.any()),
            partners,
            needs_hurdles: rules.kinds().any(|kind| rules.table(!loser, kind).needs_hurdles()),
            geometry: Side::BOTH
                .map(|side| rules.squares.iter().map(|at| rules.geometry(side, at)).collect()),
            contacts: Side::BOTH.map(|side| {
                rules.squares.iter().filter_map(|at| rules.contacts(side, at)).collect()
            }),
            bare,
            powers: FxHashMap::default(),
            outcomes: FxHashMap::default(),
        })
    }

    /// Where the geometry lets a power of the unit on `square` end.
    #[inline]
    pub(super) fn geometry(&self, side: Side, square: Sq, origin: Sq) -> S {
        if origin == square { self.geometry[side][usize::from(square)] } else { !S::EMPTY }
    }

    #[inline]
    pub(super) fn contacts(&self, side: Side, to: Sq) -> Option<S> {
        self.contacts[side].get(usize::from(to)).copied()
    }

    #[inline]
    pub(super) fn has_contacts(&self) -> bool {
        !self.contacts[self.loser].is_empty()
    }

    /// Those of `squares` on which `units` give a move of the loser's its contact.
    #[inline]
    pub(super) fn touching(&self, squares: S, units: S) -> S {
        squares.filter(|at| (self.contacts[self.loser][usize::from(at)] & units & !S::of(at)).any())
    }

    /// Whether a unit of the army starts or ceases to lend or to borrow, by going to `arrival`.
    #[inline]
    pub(super) fn changes_loans(&self, from: Sq, arrival: S, others: S) -> bool {
        let partners = |at: Sq| self.partners[usize::from(at)] & others;
        self.has_lenders && (arrival | S::of(from)).iter().any(|at| partners(at).any())
    }

    /// Whether the side's king moves as its attackers.
    #[inline]
    pub(super) fn mimics(&self, side: Side) -> bool {
        matches!(self.premises.lending, Lending::ByAttackers(sides) if sides[side])
    }

    /// Whether a king may have this kind, by what is declared.
    pub(super) fn may_be_royal(&self, kind: Kind) -> bool {
        !self.premises.knows_captures || may_be_royal(self.rules, kind)
    }

    /// Whether a capture may take a king, for all that is known.
    #[inline]
    pub(super) fn may_take_kings(&self) -> bool {
        !self.premises.knows_captures && !self.premises.attacks_are_checks
    }

    /// The corners from which one of `units` might castle with the king on `king`.
    #[inline]
    pub(super) fn castling_corners(&self, side: Side, king: Sq, units: S) -> S {
        let is_placed =
            king == home(side) || !self.rules.guarantees.include(Guarantees::ORTHODOX_CASTLING);
        if is_placed && self.rules.board.size() == Size::CHESS {
            units & (S::of(home(side) - 4) | S::of(home(side) + 3))
        } else {
            S::EMPTY
        }
    }

    /// The powers of a unit that no attacker lends to, with `lender` on its lender's square and
    /// every other square empty.
    #[inline]
    pub(super) fn powers(
        &mut self,
        side: Side,
        (square, unit): (Sq, PackedUnit),
        lender: PackedUnit,
    ) -> Powers {
        if self.premises.lending != Lending::ByPlace {
            return smallvec![Power::of(unit.kind(), square)];
        }
        let (rules, bare) = (self.rules, &mut self.bare);
        let powers = self.powers.entry((side, square, unit, lender)).or_insert_with(|| {
            bare.begin();
            bare.add(square, unit, Cause::Implied);
            if let Some(at) = rules.lender(side, square).filter(|_| lender != PackedUnit::NONE) {
                bare.add(at, lender, Cause::Implied);
            }
            let powers = bare.powers(side, square);
            bare.undo();
            powers
        });
        Powers::from_slice(powers)
    }

    /// What a quiet move to `to` may make of a unit. `None` if that is not known.
    #[inline]
    pub(super) fn after_quiet_move(
        &mut self,
        side: Side,
        unit: PackedUnit,
        to: Sq,
    ) -> Option<Ends<S>> {
        if self.has_plain_quiet_moves && !self.rules.promotion_squares(side, unit.kind()).has(to) {
            return Some(smallvec![(unit, S::of(to))]);
        }
        self.outcomes(Occasion::QuietMove, side, unit, to)
    }

    /// What a capture may make of the two parties. `None` if that is not known.
    #[inline]
    pub(super) fn after_capture(
        &mut self,
        side: Side,
        capture: Candidate,
        [unit, victim]: [PackedUnit; 2],
    ) -> Option<Aftermath<S>> {
        if !self.premises.knows_captures {
            return None;
        }
        let rules = self.rules;
        let mut ends = |occasion, unit, at| {
            let mut ends = self.outcomes(occasion, side, unit, at)?;
            let squares = rules.possible_ends(occasion, side, capture, victim.kind());
            ends.iter_mut().for_each(|end| end.1 &= squares);
            Some(ends)
        };
        let capturer = match rules.promotion_squares(side, unit.kind()).has(capture.to) {
            false if rules.outcome_rules(Occasion::Capture) == 0 => {
                smallvec![(unit, S::of(capture.to))]
            }
            _ => ends(Occasion::Capture, unit, capture.to)?,
        };
        let victim = match rules.outcome_rules(Occasion::Captured) {
            0 => Ends::new(),
            _ => ends(Occasion::Captured, victim, capture.victim)?,
        };
        Some(Aftermath { capturer, victim })
    }

    /// `None` if a king may come, go or change sides, or a promotion do what is not declared.
    fn outcomes(
        &mut self,
        occasion: Occasion,
        side: Side,
        unit: PackedUnit,
        at: Sq,
    ) -> Option<Ends<S>> {
        let (rules, knows_promotions) = (self.rules, self.premises.knows_promotions);
        let ends = self.outcomes.entry((occasion as u8, side, unit, at)).or_insert_with(|| {
            let mut ends = Ends::<S>::new();
            for (after, squares) in outcomes(rules, occasion, side, unit, at) {
                match ends.iter_mut().find(|known| known.0 == after) {
                    Some(known) => known.1 |= squares,
                    None => ends.extend(squares.any().then_some((after, squares))),
                }
            }
            let royalty = |it: PackedUnit| it.is_royal().then(|| it.colour());
            let promotes = |&(unit, squares): &(PackedUnit, S)| {
                let due = |side| (rules.promotion_squares(side, unit.kind()) & squares).any();
                Side::BOTH.into_iter().any(due)
            };
            let is_known = ends.iter().all(|end| royalty(end.0) == royalty(unit))
                && (knows_promotions || !ends.iter().chain(&[(unit, S::of(at))]).any(promotes));
            is_known.then_some(ends)
        });
        ends.as_deref().map(Ends::from_slice)
    }
}

/// Where a side's king starts a game.
#[inline]
pub(super) fn home(side: Side) -> Sq {
    [4, 60][side]
}

/// Whether no rule changes a unit's kind or colour, promotion aside.
fn keeps_kinds<S: SquareSet>(rules: &Rules<S>) -> bool {
    rules.guarantees.include(Guarantees::PLAIN_EFFECTS)
}

fn may_be_royal<S: SquareSet>(rules: &Rules<S>, kind: Kind) -> bool {
    let changes = [Occasion::QuietMove, Occasion::Capture].map(|it| rules.outcome_rules(it));
    changes != [0; 2] || (rules.diagram.of_kind(kind) & rules.diagram.royals()).any()
}

fn kinds_of<S: SquareSet>(rules: &Rules<S>, premises: Premises, side: Side) -> Vec<Kind> {
    let units = rules.diagram.units(side) & !rules.diagram.royals();
    let has = |kind| (rules.diagram.of_kind(kind) & units).any();
    let has_pawn = rules.kinds().any(|kind| has(kind) && rules.is_pawn(kind));
    let is_any = !(keeps_kinds(rules) && premises.knows_captures && premises.knows_promotions);
    let may_have =
        |&kind: &Kind| is_any || has(kind) || has_pawn && rules.promotions().contains(&kind);
    rules.kinds().filter(may_have).collect()
}

#[inline]
pub(super) fn is_neutral(unit: PackedUnit) -> bool {
    unit.colour() == Colour::Neutral
}
