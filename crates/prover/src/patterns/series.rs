//! Compares a position with the patterns when the loser has a series of moves left.
//!
//! Either the series has no capture, so that the army stays as it is and each unit only walks, or it
//! has a first capture, after which the same holds of another army and fewer moves.

use fairyland_grid::Size;
use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_rules::internal::{Guarantees, PackedUnit, Standard, State};
use smallvec::SmallVec;

use super::army::Army;
use super::model::home;
use super::pattern::Demand;
use super::steps::ANY_KIND;
use super::store::Request;
use super::walks::{NEVER, Raid};
use super::{Defenders, Patterns};

/// The most captures that one comparison follows. With more, the series counts as possible.
const MOST_RAIDS: u32 = 48;
/// A series that is not cut leads to at least so many more positions.
const LEAST_POSITIONS_SAVED: u32 = 12;
/// The most units for which the ways to fill a pattern are tried.
const MOST_WALKERS: usize = 16;

/// One of the loser's units.
#[derive(Clone, Copy)]
struct Walker {
    square: Sq,
    unit: PackedUnit,
    walk: usize,
}

/// The loser's units, the king first. Two may share a square, since each is followed only up to its
/// last capture.
type Walkers = SmallVec<[Walker; 8]>;

/// Some squares of which one needs a unit of its own, and the kinds that it may have.
type Post<S> = (S, u64);

impl<S: SquareSet> Patterns<'_, S> {
    /// False only if the winner cannot reach the goal after the loser's next so many `moves`.
    pub(crate) fn allow_series(&mut self, state: &mut State<'_, S>, moves: u32) -> bool {
        let loser = self.model.loser;
        // A king that moves as its attackers is in check only at the start of a series.
        if state.en_passant().is_some() || self.model.mimics(loser) && state.in_check(loser) {
            return true;
        }
        let Some((army, Defenders { king, others, .. })) = self.sides(state) else { return true };
        let mut walkers = Walkers::new();
        for square in std::iter::once(king).chain(others.iter()) {
            walkers.push(self.walker((square, state.unit_on(square))));
        }
        let moves = moves.min(NEVER.into()) as u8;
        moves >= NEVER - 1
            || self.may_castle(&walkers, state.has_castling_right(home(loser)))
            || self.allows(state, (&army, &walkers), moves, &mut MOST_RAIDS.clone())
    }

    #[inline]
    fn walker(&mut self, (square, unit): (Sq, PackedUnit)) -> Walker {
        Walker { square, unit, walk: self.walks.of(&mut self.model, (square, unit)) }
    }

    /// Whether the series might have a castling, which no walk shows.
    fn may_castle(&self, walkers: &[Walker], has_right: bool) -> bool {
        let rules = self.model.rules;
        let is_placed = has_right && walkers[0].square == home(self.model.loser)
            || !rules.guarantees.include(Guarantees::ORTHODOX_CASTLING);
        let may_be = |kind: usize| {
            walkers[1..].iter().any(|it| self.walks.all[it.walk].kinds >> kind & 1 != 0)
        };
        is_placed
            && rules.board.size() == Size::CHESS
            && rules.standard(Standard::Rook).is_some_and(|rook| {
                !self.model.has_plain_capturers || self.model.has_rebirths || may_be(rook.index())
            })
    }

    fn allows(
        &mut self,
        state: &State<'_, S>,
        (army, walkers): (&Army<S>, &[Walker]),
        moves: u8,
        raids_left: &mut u32,
    ) -> bool {
        let loser = self.model.loser;
        // The loser's move of a neutral unit makes another army.
        if moves > 0 && army.those(state, |unit| unit.belongs_to(loser)).any()
            || walkers.iter().any(|it| self.walks.all[it.walk].unforeseen <= moves)
            || walkers.len() > MOST_WALKERS
            || self.allows_walks(state, (army, walkers), moves)
        {
            return true;
        }
        for square in army.squares.iter().filter(|_| moves > 0) {
            let victim = army.unit_on(state, square);
            if victim.is_royal() && !self.model.may_take_kings() {
                continue;
            }
            let bereft = army.without(state, square);
            for (raider, walker) in walkers.iter().enumerate() {
                for at in self.walks.raids_on(&mut self.model, walker.walk, (square, victim)) {
                    let raid = self.walks.raids[at];
                    if raid.moves > moves {
                        break;
                    }
                    if self.allows_raid(
                        state,
                        (&bereft, walkers),
                        (raider, raid),
                        moves,
                        raids_left,
                    ) {
                        return true;
                    }
                }
            }
        }
        false
    }

    /// Whether the series can go on after a capture by one of the `walkers`. The army is without
    /// the victim.
    fn allows_raid(
        &mut self,
        state: &State<'_, S>,
        (army, walkers): (&Army<S>, &[Walker]),
        (raider, raid): (usize, Raid),
        moves: u8,
        raids_left: &mut u32,
    ) -> bool {
        let Some(capturer) = raid.capturer.filter(|_| *raids_left > 0) else { return true };
        *raids_left -= 1;
        let (mut army, mut walkers) = (army.clone(), Walkers::from_slice(walkers));
        walkers.remove(raider);
        for (square, unit) in std::iter::once(capturer).chain(raid.victim) {
            if unit.belongs_to(!self.model.loser) {
                let Some(larger) = army.with(square, unit) else { return false };
                army = larger;
            } else if army.squares.has(square) {
                return false;
            } else {
                let walker = self.walker((square, unit));
                walkers.insert(if unit.is_royal() { 0 } else { walkers.len() }, walker);
            }
        }
        // A king that is reborn may castle again.
        capturer.1.is_royal() && !self.model.has_plain_capturers && self.may_castle(&walkers, true)
            || self.allows(state, (&army, &walkers), moves - raid.moves, raids_left)
    }

    /// Whether so many quiet moves may complete a pattern of this army.
    fn allows_walks(
        &mut self,
        state: &State<'_, S>,
        (army, walkers): (&Army<S>, &[Walker]),
        moves: u8,
    ) -> bool {
        let (king, walkers) = (walkers[0], &walkers[1..]);
        let (kings, count) = (self.model.rules.squares, walkers.len() as u32);
        let request = Request { royal: king.unit, kings, units: count, strays: count };
        let Some(entry) = self.entry(state, army, request, LEAST_POSITIONS_SAVED) else {
            return true;
        };
        let (entry, distances) = (&self.store.entries[entry], &self.walks.all[king.walk].moves);
        let units = S::from_squares(walkers.iter().map(|it| it.square));
        entry.wildcards.iter().any(|it| self.can_meet(walkers, &it.demand(kings), S::EMPTY, moves))
            || entry.hopeful.iter().any(|king| {
                let left = moves.checked_sub(distances[usize::from(king)]);
                let Some(moves) = left else { return false };
                entry.unlisted.has(king)
                    || entry.demands(king).iter().any(|demand| {
                        (demand.filled & !units).count() <= moves.into()
                            && self.can_meet(walkers, demand, S::of(king), moves)
                    })
            })
    }

    /// Whether so many quiet moves of the units other than the king may meet a demand.
    fn can_meet(&self, walkers: &[Walker], demand: &Demand<S>, king: S, moves: u8) -> bool {
        let mut posts = posts_of(demand.filled);
        for (square, kinds) in demand.kinds {
            posts.iter_mut().filter(|post| post.0 == square).for_each(|post| post.1 &= kinds);
        }
        // Clauses that overlap may share a unit.
        let mut taken = S::EMPTY;
        for clause in demand.clauses.into_iter().filter(|clause| clause.any()) {
            posts.extend((clause & taken).none().then_some((clause, ANY_KIND)));
            taken |= clause;
        }
        let empty = demand.empty | king;
        let in_the_way = walkers.iter().filter(|it| empty.has(it.square)).count();
        self.can_fill(walkers, &posts, empty, i32::from(moves) - in_the_way as i32)
    }

    /// Whether each post can have a unit of its own. The first move of one on `paid` costs nothing.
    #[inline]
    fn can_fill(&self, walkers: &[Walker], posts: &[Post<S>], paid: S, moves: i32) -> bool {
        moves >= 0 && posts.len() <= walkers.len() && self.assign(walkers, posts, (paid, 0), moves)
    }

    fn assign(
        &self,
        walkers: &[Walker],
        posts: &[Post<S>],
        (paid, busy): (S, u32),
        moves: i32,
    ) -> bool {
        let Some((&(squares, kinds), posts)) = posts.split_first() else { return true };
        walkers.iter().enumerate().any(|(number, walker)| {
            let walk = &self.walks.all[walker.walk];
            if busy >> number & 1 != 0 || walk.kinds & kinds == 0 {
                return false;
            }
            let distance =
                squares.iter().map(|at| walk.moves[usize::from(at)]).fold(NEVER, u8::min);
            let cost = i32::from(distance) - i32::from(paid.has(walker.square));
            distance != NEVER
                && cost <= moves
                && self.assign(walkers, posts, (paid, busy | 1 << number), moves - cost)
        })
    }
}

#[inline]
fn posts_of<S: SquareSet>(squares: S) -> SmallVec<[Post<S>; 8]> {
    squares.iter().map(|at| (S::of(at), ANY_KIND)).collect()
}
