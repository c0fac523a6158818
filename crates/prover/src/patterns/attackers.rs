//! The powers by which an army captures, and the squares that they cover.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::internal::{Attack, Table};
use fairyland_rules::internal::{Kind, Power};
use smallvec::SmallVec;

use super::model::Model;

/// One power by which a unit of the army captures.
#[derive(Clone, Copy)]
pub(super) struct Attacker<'r, S> {
    pub(super) square: Sq,
    origin: Sq,
    pub(super) kind: Kind,
    table: &'r Table<S>,
    /// Where the geometry lets it land.
    allowed: S,
    /// The squares that it attacks on some board.
    aims: S,
}

pub(super) type Attackers<'r, S> = SmallVec<[Attacker<'r, S>; 16]>;

/// The squares that an army attacks, wherever the loser's units stand.
#[derive(Clone, Copy, Default)]
pub(super) struct Cover<S> {
    /// By a route that needs nothing of them but to keep out of its way.
    pub(super) open: S,
    /// At least those that it may attack by routes which that does not tell of: over a hurdle, in
    /// passing, or by one of several.
    pub(super) irregular: S,
}

impl<S: SquareSet> Cover<S> {
    /// That of some attackers in an army that stands on `army`.
    #[inline(always)]
    pub(super) fn of<'a, 'r: 'a>(
        attackers: impl IntoIterator<Item = &'a Attacker<'r, S>>,
        army: S,
    ) -> Self {
        attackers.into_iter().fold(Self::default(), |all, attacker| all.and(attacker.cover(army)))
    }

    #[inline(always)]
    pub(super) fn and(self, other: Self) -> Self {
        Self { open: self.open | other.open, irregular: self.irregular | other.irregular }
    }

    #[inline(always)]
    pub(super) fn possible(self) -> S {
        self.open | self.irregular
    }
}

impl<'r, S: SquareSet> Attacker<'r, S> {
    #[inline]
    pub(super) fn new(model: &Model<'r, S>, square: Sq, Power { kind, origin, .. }: Power) -> Self {
        let winner = !model.loser;
        let table = model.rules.table(winner, kind);
        let aims = table.possible_victims(origin) & !(S::of(square) | S::of(origin));
        Self { square, origin, kind, table, allowed: model.geometry(winner, square, origin), aims }
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        (self.square, self.origin, self.kind) == (other.square, other.origin, other.kind)
    }

    #[inline(always)]
    pub(super) fn cover(&self, army: S) -> Cover<S> {
        let others = army & !S::of(self.square);
        if others.has(self.origin) {
            return Cover::default();
        }
        Cover {
            open: self.table.reach(self.origin, others).1 & self.allowed & self.aims,
            irregular: if self.table.captures_plainly() { S::EMPTY } else { self.aims },
        }
    }

    /// The hurdles that its irregular routes to `target` lack, or all squares if one lacks none.
    #[inline]
    pub(super) fn hurdle_squares(&self, army: S, target: Sq) -> S {
        if self.table.captures_plainly() {
            return S::EMPTY;
        }
        let clear = self.attacks(target).filter(|it| (it.empty & army).none());
        clear
            .map(|it| it.occupied & !army)
            .fold(S::EMPTY, |all, lacking| all | if lacking.any() { lacking } else { !S::EMPTY })
    }

    /// Its ways to capture on `target`, with all that must be empty for them.
    #[inline]
    pub(super) fn attacks(&self, target: Sq) -> impl Iterator<Item = Attack<S>> {
        let routes =
            if self.aims.has(target) { self.table.attack_routes(self.origin, target) } else { &[] };
        let fits = |it: &&Attack<S>| self.allowed.has(it.to) && !it.occupied.has(self.square);
        let empty = |it: &Attack<S>| (it.empty | S::of(self.origin)) & !S::of(self.square);
        routes.iter().filter(fits).map(move |it| Attack { empty: empty(it), ..*it })
    }
}

/// For one unit's departure: where a unit of the loser's would let another of the army attack a
/// square by an irregular route. Each square is worked out when it is first asked for.
#[derive(Default)]
pub(super) struct HurdleSquares<S> {
    known: S,
    by_target: Vec<S>,
}

impl<S: SquareSet> HurdleSquares<S> {
    pub(super) fn forget(&mut self, area: usize) {
        self.known = S::EMPTY;
        self.by_target.resize(area, S::EMPTY);
    }

    /// All squares if no such unit is needed. Only the attackers on `army` count.
    #[inline]
    pub(super) fn of(&mut self, attackers: &[Attacker<'_, S>], army: S, target: Sq) -> S {
        if !self.known.has(target) {
            self.known |= S::of(target);
            let attackers = attackers.iter().filter(|it| army.has(it.square));
            self.by_target[usize::from(target)] =
                attackers.fold(S::EMPTY, |all, it| all | it.hurdle_squares(army, target));
        }
        self.by_target[usize::from(target)]
    }
}
