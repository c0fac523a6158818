//! The options that let the defender escape in long play, so that fewer attacks are followed.

use fairyland_grid::internal::SquareSet;
use fairyland_rules::internal::{Skip, State};

use super::Search;
use crate::program::Battle;

impl<S: SquareSet> Search<'_, S> {
    /// Whether the options rule out the attack just played, with `moves` left, by its lack of a
    /// quick threat or by the flights that it leaves.
    pub(super) fn is_too_quiet(
        &mut self,
        state: &mut State<'_, S>,
        battle: &Battle,
        moves: u32,
    ) -> bool {
        let defender = !battle.attacker;
        if self.options.max_flights.is_some_and(|most| moves > 2 && flights(state, battle) > most) {
            return true;
        }
        let Some(length) = self.options.threat_length.filter(|&length| moves > length) else {
            return false;
        };
        !state.in_check(defender) && {
            state.skip(defender, Skip::Threat);
            let threatens = self.can_attack(state, battle, length);
            state.undo();
            !threatens
        }
    }

    /// Does `work` with the defender's non-trivial moves paid for, unless it has too many.
    pub(super) fn within_allowance<'r, T>(
        &mut self,
        state: &mut State<'r, S>,
        battle: &Battle,
        moves: u32,
        work: impl FnOnce(&mut Self, &mut State<'r, S>) -> T,
    ) -> Option<T> {
        // Where the attacker's move ends the play, that move is not counted.
        let quick =
            self.options.non_trivial.map(|it| it.length + u32::from(!battle.has_last_defence));
        let Some(quick) = quick.filter(|&quick| battle.is_narrowed && moves > quick + 1) else {
            return Some(work(self, state));
        };
        let (before, mut count) = (self.allowance, 0);
        let has_too_many = state.each_move(!battle.attacker, |state, defence| {
            count += u32::from(!self.defence_fails(state, battle, defence, quick + 1));
            count > before + 1
        });
        if has_too_many {
            return None;
        }
        self.allowance = before + 1 - count;
        let answer = work(self, state);
        self.allowance = before;
        Some(answer)
    }
}

/// The number of legal moves of the defender's king.
fn flights<S: SquareSet>(state: &mut State<'_, S>, battle: &Battle) -> u32 {
    let defender = !battle.attacker;
    let Some(king) = state.king(defender) else { return 0 };
    state.with_list(|state, list| {
        state.add_unit_candidates(defender, king, list);
        list.iter().filter(|&&step| state.is_legal(defender, step)).count() as u32
    })
}
