//! What a goal asks of the loser's units, after the last move and before it.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;
use fairyland_rules::internal::{Kind, State};

use super::model::home;
use super::steps::{ANY_KIND, Step, Way};

/// How many clauses a pattern keeps. To drop one only asks less.
pub(super) const CLAUSES: usize = 2;

/// Where the loser's units, the king aside, must stand once the winner has made one step.
#[derive(Clone, Copy)]
pub(super) struct Pattern<S> {
    /// Each of these holds one.
    pub(super) filled: S,
    pub(super) empty: S,
    /// In each of these that has any squares, one holds a unit.
    pub(super) clauses: [S; CLAUSES],
    /// Unless there are none, the step must capture on one of these, to open the check.
    pub(super) openers: S,
    /// The square that the step itself must fill for the loser. The rest leaves it out.
    pub(super) gift: Option<Sq>,
    /// The neutral unit that the step captures.
    pub(super) taken: Option<Sq>,
    /// The unit that lends the king its powers.
    pub(super) lender: Option<(Sq, Kind)>,
}

/// Where they must stand before the step, if it goes one way.
#[derive(Clone, Copy)]
pub(super) struct Demand<S> {
    pub(super) filled: S,
    pub(super) empty: S,
    pub(super) clauses: [S; CLAUSES + 1],
    /// Some of `filled`, each with the kinds that its unit may have.
    pub(super) kinds: [(S, u64); 2],
}

/// What a step needs that may do anything, wherever the king stands.
#[derive(Clone, Copy)]
pub(super) struct Wildcard<S> {
    /// A unit other than the king stands on each.
    pub(super) victims: S,
    /// Any unit of the loser's does.
    pub(super) hurdles: S,
    pub(super) empty: S,
}

impl<S: SquareSet> Wildcard<S> {
    /// For a way of one unit of an army, whose `others` stay where they are.
    #[inline]
    pub(super) fn of(way: &Way<S>, others: S, may_take_king: bool) -> Self {
        let (victim, hurdles) = (S::from_squares(way.victim) & !others, way.hurdles & !others);
        match may_take_king {
            true => Self { victims: S::EMPTY, hurdles: hurdles | victim, empty: way.empty },
            false => Self { victims: victim, hurdles, empty: way.empty },
        }
    }

    pub(super) fn castling(side: Side, king: Sq, corner: Sq) -> Self {
        let between = S::from_squares(home(side).min(corner) + 1..home(side).max(corner));
        Self { victims: S::EMPTY, hurdles: S::EMPTY, empty: between & !S::of(king) }
    }

    /// What it demands if the king may stand on any of `kings`.
    #[inline(always)]
    pub(super) fn demand(&self, kings: S) -> Demand<S> {
        Demand {
            filled: self.victims | (self.hurdles & !kings),
            empty: self.empty,
            clauses: [S::EMPTY; CLAUSES + 1],
            kinds: [(S::EMPTY, ANY_KIND); 2],
        }
    }
}

impl<S: SquareSet> Pattern<S> {
    /// The pattern that asks for nothing but the step.
    pub(super) fn taking(taken: Option<Sq>) -> Self {
        Self {
            filled: S::EMPTY,
            empty: S::EMPTY,
            clauses: [S::EMPTY; CLAUSES],
            openers: S::EMPTY,
            gift: None,
            taken,
            lender: None,
        }
    }

    /// Asks for a unit on one of `squares`. False if there can be none.
    #[inline]
    pub(super) fn require_one_of(&mut self, squares: S) -> bool {
        let squares = squares & !self.empty;
        let is_met = |clause: S| clause.any() && (clause & !squares).none();
        if !squares.several() {
            self.filled |= squares;
        } else if (squares & self.filled).none() && !self.clauses.into_iter().any(is_met) {
            // The smallest clauses ask most.
            let size =
                |it: S| if it.none() || (it & self.filled).any() { u32::MAX } else { it.count() };
            let weakest = (0..CLAUSES).max_by_key(|&at| size(self.clauses[at])).unwrap_or(0);
            if squares.count() < size(self.clauses[weakest]) {
                self.clauses[weakest] = squares;
            }
        }
        squares.any()
    }

    /// The same where the step fills `square`.
    pub(super) fn with_gift(self, square: Sq) -> Self {
        Self {
            filled: self.filled & !S::of(square),
            clauses: self.clauses.map(|it| if it.has(square) { S::EMPTY } else { it }),
            gift: Some(square),
            lender: self.lender.filter(|&(at, _)| at != square),
            ..self
        }
    }

    /// What it demands by each way that the `army` and the loser's `king` allow.
    #[inline]
    pub(super) fn demands<'a>(
        &'a self,
        step: &'a Step<S>,
        (army, king): (S, Sq),
        may_take_king: bool,
    ) -> impl Iterator<Item = Demand<S>> + 'a {
        let fixed = (army & !S::of(step.from)) | S::of(king);
        let fits = move |way: &&Way<S>| {
            way.victim.filter(|&at| army.has(at)) == self.taken
                && (way.victim != Some(king) || may_take_king)
                && (self.openers.none() || way.victim.is_some_and(|at| self.openers.has(at)))
                && self.gift.is_none_or(|at| way.gifts.has(at))
                && (way.empty & fixed).none()
        };
        step.ways.iter().filter(fits).filter_map(move |way| self.demand(way, fixed))
    }

    /// `fixed` are the squares of the king and of the army, bar the unit that moves.
    #[inline]
    fn demand(&self, way: &Way<S>, fixed: S) -> Option<Demand<S>> {
        let victim = way.victim.map_or(S::EMPTY, S::of);
        let filled = self.filled | ((way.hurdles | victim) & !fixed);
        let empty = (self.empty & !victim) | way.empty;
        if ((self.filled & victim) | (filled & empty)).any() {
            return None;
        }
        let mut clauses = [S::EMPTY; CLAUSES + 1];
        let afterwards = self.clauses.map(|clause| (clause, victim));
        let before = if (way.clause & fixed).any() { S::EMPTY } else { way.clause };
        for (left, (clause, gone)) in
            clauses.iter_mut().zip(afterwards.into_iter().chain([(before, S::EMPTY)]))
        {
            let open = clause & !(gone | empty);
            if clause.any() && open.none() {
                return None;
            }
            *left = if (open & filled).any() { S::EMPTY } else { open };
        }
        let lender =
            self.lender.map_or((S::EMPTY, ANY_KIND), |(at, kind)| (S::of(at), 1 << kind.index()));
        Some(Demand { filled, empty, clauses, kinds: [(victim & !fixed, way.kinds), lender] })
    }
}

impl<S: SquareSet> Demand<S> {
    /// Stands for `other` too, if they differ only in that it captures where this one needs an empty
    /// square.
    #[inline]
    pub(super) fn absorb(&mut self, other: &Self) -> bool {
        let victim = other.kinds[0].0;
        let is_alike = (self.filled | victim, self.empty & !victim) == (other.filled, other.empty)
            && (self.filled & victim).none()
            && self.clauses == other.clauses
            && self.kinds == [(S::EMPTY, ANY_KIND), other.kinds[1]];
        if is_alike {
            self.empty = other.empty;
        }
        is_alike
    }

    /// Whether those of `units` whose kinds matter have the right ones.
    #[inline]
    pub(super) fn suits_kinds(&self, state: &State<'_, S>, units: S) -> bool {
        self.kinds.iter().all(|&(square, kinds)| {
            (square & units)
                .first()
                .is_none_or(|at| kinds >> state.unit_on(at).kind().index() & 1 != 0)
        })
    }

    /// Whether `units` meet it, kinds aside.
    #[inline]
    pub(super) fn is_met(&self, units: S) -> bool {
        ((self.filled & !units) | (self.empty & units)).none()
            && self.clauses.iter().all(|&clause| clause.none() || (clause & units).any())
    }

    /// Where one more unit could make `units` meet it, if those on its empty squares left.
    #[inline]
    pub(super) fn completions(&self, units: S) -> S {
        let missing = self.filled & !units;
        let squares = match missing.any() {
            true if missing.several() => return S::EMPTY,
            true => missing,
            false => !self.empty,
        };
        let unmet = self.clauses.iter().filter(|&&clause| clause.any() && (clause & units).none());
        unmet.fold(squares, |all, &clause| all & clause)
    }
}
