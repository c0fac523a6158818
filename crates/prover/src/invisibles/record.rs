//! The board as the solver of a problem sees it, and the record of what is seen to happen on it.
//!
//! Where an invisible unit has captured, the board shows [`Piece::INVISIBLE`] until a visible unit
//! comes there or passes, or something is revealed there. It blocks nothing, since it may have left.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::{Piece, Side};
use fairyland_rules::internal::{Candidate, Form, Kind, PackedUnit, Rules, Sight, Standard, State};
use fairyland_rules::{Cause, Move, Unit};

use super::counting::Clue;
use super::observation::{Observation, Step, standard_unit};

pub(super) struct ShownBoard<'r, S> {
    pub(super) state: State<'r, S>,
    invisible: Kind,
    /// By side: the squares that some move opens to en passant.
    passed: [S; 2],
}

impl<'r, S: SquareSet> ShownBoard<'r, S> {
    pub(super) fn new(rules: &'r Rules<S>) -> Self {
        let passed = |side| {
            let tables = rules.kinds().map(|kind| rules.table(side, kind));
            let specials =
                tables.flat_map(|it| rules.squares.iter().flat_map(|from| it.specials(from)));
            S::from_squares(specials.flat_map(|route| route.marks).flatten())
        };
        Self {
            state: State::new(rules),
            passed: Side::BOTH.map(passed),
            invisible: rules.kind_of(&Piece::INVISIBLE).unwrap_or_default(),
        }
    }

    pub(super) fn visible(&self) -> S {
        self.state.occupied() & !self.state.of_kind(self.invisible)
    }

    /// Shows an observation, until the state's `undo`.
    pub(super) fn show(&mut self, side: Side, seen: Observation) {
        self.state.begin();
        self.state.withdraw_en_passant();
        match seen {
            Observation::Move { step, .. } if let Some(rook) = step.rook => {
                self.castle(side, step, rook)
            }
            Observation::Move { step, victim } => self.make(side, step, victim),
            Observation::Capture(victim) => {
                self.state.remove(victim, Cause::Capture);
                self.state.add(victim, PackedUnit::new(self.invisible, side.into()), Cause::Move);
            }
            Observation::Nothing => {}
        }
    }

    /// Adds what an observation that is about to be shown tells of the invisible units.
    pub(super) fn add_clues(&self, side: Side, seen: Observation, clues: &mut Vec<Clue<S>>) {
        let (rules, visible) = (self.state.rules, self.visible());
        match seen {
            Observation::Nothing => clues.push(Clue::Move(side, rules.squares & !visible)),
            Observation::Capture(victim) => {
                let passed = self.state.en_passant().map_or(S::EMPTY, |it| it.1);
                clues.push(Clue::Move(side, S::of(victim) | passed));
            }
            Observation::Move { step, .. } if let Some([corner, _]) = step.rook => {
                for (square, place) in [(step.from, Standard::King), (corner, Standard::Rook)] {
                    let unit = standard_unit(rules, side, place);
                    let clue = Clue::Revealed { unit, square, is_unmoved: true };
                    clues.extend((!visible.has(square)).then_some(clue));
                }
                clues.push(Clue::Clear(step.between(corner)));
            }
            Observation::Move { step: Step { from, to, .. }, victim } => {
                let routes = rules.table(side, self.state.unit_on(from).kind()).routes(from).iter();
                let open =
                    routes.filter(|it| it.to == to && (it.empty & visible & !S::of(from)).none());
                let passed = open.clone().fold(!S::EMPTY, |passed, route| passed & route.empty);
                clues.push(Clue::Clear(passed & !S::of(to)));
                if victim.is_none() && open.clone().all(|route| !route.moves) {
                    // En passant, the victim may stand anywhere for all that is asked here.
                    let is_en_passant =
                        open.clone().any(|route| route.en_passant) && self.passed[!side].has(to);
                    let squares = if is_en_passant { rules.squares } else { S::of(to) };
                    clues.push(Clue::Victim(!side, squares));
                }
                let may_capture = open.clone().any(|route| route.captures);
                clues.push(if may_capture {
                    Clue::Arrival(side, to)
                } else {
                    Clue::Clear(S::of(to))
                });
            }
        }
    }

    /// Adds the need for a unit in the way of each visible check on the king of `side`.
    pub(super) fn add_shields(&mut self, side: Side, clues: &mut Vec<Clue<S>>) {
        let (rules, visible, Some(king)) =
            (self.state.rules, self.visible(), self.state.king(side))
        else {
            return;
        };
        for from in (self.state.aimed_at(!side, king) & visible).iter() {
            let kind = self.state.unit_on(from).kind();
            if let [route] = rules.table(!side, kind).attack_routes(from, king)
                && route.is_open(visible)
                && self.state.sees(
                    !side,
                    Candidate::new(Form::Capture, kind, from, king),
                    Sight::Check,
                )
            {
                clues.push(Clue::Present(route.empty));
            }
        }
    }

    /// Adds a revelation to the observation just shown.
    pub(super) fn reveal(&mut self, square: Sq, unit: PackedUnit) {
        self.clear(S::of(square));
        self.state.add(square, unit, Cause::Revelation);
    }

    /// The record of the observation just shown.
    pub(super) fn record(&mut self, side: Side, seen: Observation) -> Move {
        let (from, to) = match seen {
            Observation::Move { step, .. } => (step.from, step.to),
            Observation::Capture(victim) => (victim, victim),
            Observation::Nothing => (0, 0),
        };
        let (kind, is_seen) = (self.invisible, matches!(seen, Observation::Move { .. }));
        let mut record = self.state.report(side, Candidate::new(Form::Quiet, kind, from, to));
        if !is_seen {
            record.unit = Unit::new(side, Piece::INVISIBLE);
        }
        record
    }

    fn make(&mut self, side: Side, Step { from, to, promotion, .. }: Step, victim: Option<Sq>) {
        let (rules, unit, visible) = (self.state.rules, self.state.unit_on(from), self.visible());
        let routes = rules.table(side, unit.kind()).routes(from).iter();
        let open = routes.filter(|it| it.to == to && (it.empty & visible & !S::of(from)).none());
        let quiet = open.clone().find(|route| route.moves);
        self.clear(open.clone().fold(!S::EMPTY, |passed, route| passed & route.empty) & !S::of(to));
        let is_shown_enemy = self.state.units(!side).has(to) && open.clone().any(|it| it.captures);
        if let Some(victim) = victim {
            self.clear(S::of(to));
            self.state.remove(victim, if victim == to { Cause::Capture } else { Cause::EnPassant });
        } else if is_shown_enemy {
            self.state.remove(to, Cause::Capture);
        } else {
            self.clear(S::of(to));
            if quiet.is_none() {
                self.state.add(
                    to,
                    PackedUnit::new(self.invisible, (!side).into()),
                    Cause::Condition,
                );
                self.state.remove(to, Cause::Capture);
            }
        }
        self.state.shift(from, to, Cause::Move);
        if rules.promotion_squares(side, unit.kind()).has(to) {
            let promoted = unit.with_kind(rules.promotions()[usize::from(promotion)]);
            self.state.replace(to, promoted, Cause::Promotion);
        } else if let Some([Some(first), second]) = quiet.map(|route| route.marks) {
            self.state.offer_en_passant(to, [first, second.unwrap_or(first)]);
        }
    }

    fn castle(&mut self, side: Side, step: Step, [corner, crossed]: [Sq; 2]) {
        self.clear(S::from_squares(step.from.min(corner)..=step.from.max(corner)));
        for (square, place) in [(step.from, Standard::King), (corner, Standard::Rook)] {
            if !self.state.occupied().has(square) {
                self.state.add(square, standard_unit(self.state.rules, side, place), Cause::Move);
            }
        }
        self.state.shift(step.from, step.to, Cause::Castling);
        self.state.shift(corner, crossed, Cause::Partner);
    }

    /// Takes the invisible units that are shown off `squares`.
    fn clear(&mut self, squares: S) {
        for square in (squares & self.state.of_kind(self.invisible)).iter() {
            self.state.remove(square, Cause::Move);
        }
    }
}
