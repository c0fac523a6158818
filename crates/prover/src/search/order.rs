//! Which moves to try first, where one good move settles a position.
//!
//! A failed attack has to be tried whatever its place, so nearly all the gain is in finding a
//! refutation at once, and the one that is quickest to prove.

use fairyland_grid::internal::SquareSet;
use fairyland_pieces::Side;
use fairyland_rules::internal::{Candidate, State};

use super::Search;
use crate::program::Battle;

const KILLERS: usize = 2;
const HISTORY_SLOTS: usize = 4096;
pub(super) const HISTORY_RANGE: i32 = 1024;
/// From this many half-moves before the end, it pays to judge each defence.
const JUDGED_FROM_PLY: usize = 5;

type Killers = [Option<Candidate>; KILLERS];

#[derive(Default)]
pub(super) struct MoveOrder {
    /// By ply: the moves that last succeeded there, the latest first.
    killers: Vec<Killers>,
    /// A running average of how well each move has done. Moves may share a slot.
    history: Vec<i16>,
}

impl MoveOrder {
    fn slot(ply: usize, candidate: Candidate) -> usize {
        (usize::from(candidate.from) * 64 + usize::from(candidate.to) + ply * 1531) % HISTORY_SLOTS
    }

    pub(super) fn is_killer(&self, ply: usize, candidate: Candidate) -> bool {
        self.killers.get(ply).is_some_and(|killers| killers[0] == Some(candidate))
    }

    pub(super) fn history(&self, ply: usize, candidate: Candidate) -> i32 {
        self.history.get(Self::slot(ply, candidate)).map_or(0, |&score| score.into())
    }

    #[inline]
    fn record(&mut self, ply: usize, candidate: Candidate, success: bool) {
        if self.killers.len() <= ply {
            self.killers.resize(ply + 1, Killers::default());
            self.history.resize(HISTORY_SLOTS, 0);
        }
        let score = &mut self.history[Self::slot(ply, candidate)];
        let target = if success { HISTORY_RANGE } else { -HISTORY_RANGE };
        *score += ((target - i32::from(*score)) / 16) as i16;
        let killers = &mut self.killers[ply];
        if success && killers[0] != Some(candidate) {
            *killers = [Some(candidate), killers[0]];
        }
    }
}

impl<S: SquareSet> Search<'_, S> {
    /// Whether `side` has a move that `succeeds`. `ply` counts the half-moves that remain. The
    /// moves are ordered with care only if they are the defences of a `battle`.
    #[inline(always)]
    pub(super) fn find_move<'r>(
        &mut self,
        state: &mut State<'r, S>,
        side: Side,
        battle: Option<&Battle>,
        ply: usize,
        mut succeeds: impl FnMut(&mut Self, &mut State<'r, S>, Candidate) -> bool,
    ) -> bool {
        let is_defence = battle.is_some() && !self.options.plain;
        let mut attempt = |search: &mut Self, state: &mut State<'r, S>, candidate| {
            let success =
                state.can_force(side, candidate, |state, played| succeeds(search, state, played));
            if success || is_defence {
                search.order.record(ply, candidate, success);
            }
            success
        };
        let is_judged = is_defence && ply >= JUDGED_FROM_PLY;
        let mut tried = Killers::default();
        if !is_judged && !self.options.plain {
            let killers = self.order.killers.get(ply).copied().unwrap_or_default();
            for (killer, tried) in killers.into_iter().flatten().zip(&mut tried) {
                *tried = state.recall_move(side, killer);
                if tried.is_some_and(|candidate| attempt(self, state, candidate)) {
                    return true;
                }
            }
        }
        state.with_list(|state, list| {
            let mut units = state.units(side);
            while units.any() {
                list.clear();
                // In the last half-move, nearly any move will do.
                if ply == 0 {
                    state.next_candidates(side, &mut units, list);
                } else {
                    units = S::EMPTY;
                    if is_judged && state.rules.selects(side) {
                        self.add_selected(state, side, list);
                    } else {
                        state.candidates(side, list);
                    }
                }
                if tried != Killers::default() {
                    list.retain(|&candidate| !tried.contains(&Some(candidate)));
                }
                if let Some(battle) = battle.filter(|_| is_judged && list.len() > 1) {
                    self.judge_defences(state, battle, ply as u32 / 2, list);
                } else if is_defence {
                    list.sort_unstable_by_key(|&defence| -self.order.history(ply, defence));
                }
                if list.iter().any(|&candidate| attempt(self, state, candidate)) {
                    return true;
                }
            }
            false
        })
    }
}
