//! The attacker's last move in self play, after which the defender must have to reach the goal.

use fairyland_grid::internal::SquareSet;
use fairyland_rules::internal::{MoveList, Rules, State};

use super::Search;
use crate::patterns::Patterns;
use crate::program::{Battle, SideGoal};

/// With fewer moves left by the shortlist, to try them costs less than to ask the patterns.
const MANY_MOVES: usize = 8;

/// Keeps those of the moves that may compel after which the other side can reach its goal at all.
#[inline]
pub(super) fn keep_useful<S: SquareSet>(
    patterns: &mut Patterns<'_, S>,
    state: &mut State<'_, S>,
    list: &mut MoveList,
) {
    if list.len() >= MANY_MOVES
        && let Some(useful) = patterns.useful_moves(state, list.len() as u32 / 2)
    {
        list.retain(|candidate| useful.include(candidate));
    }
}

/// The defender must at least be able to reach the goal, which is what patterns tell. It has few
/// armies, since one defence after another serves against all the attacks.
pub(super) struct Compulsion<'r, S> {
    rules: &'r Rules<S>,
    bytes: usize,
    /// Only the first goal that is asked about has patterns.
    goal: Option<SideGoal>,
    patterns: Option<Patterns<'r, S>>,
}

impl<'r, S: SquareSet> Compulsion<'r, S> {
    pub(super) fn new(rules: &'r Rules<S>, bytes: usize) -> Self {
        Self { rules, bytes, goal: None, patterns: None }
    }

    #[inline]
    fn patterns(&mut self, battle: &Battle, goal: SideGoal) -> Option<&mut Patterns<'r, S>> {
        if self.goal.is_none() {
            self.goal = Some(goal);
            let new = |ending| Patterns::new(self.rules, (ending, !goal.side), self.bytes);
            self.patterns = goal.ending().and_then(new);
            self.patterns.iter_mut().for_each(|it| it.expect_moves(battle.moves));
        }
        self.patterns.as_mut().filter(|_| self.goal == Some(goal))
    }
}

impl<S: SquareSet> Search<'_, S> {
    /// Whether the attacker has a move after which the defender is compelled to reach `goal`.
    pub(super) fn can_compel(
        &mut self,
        state: &mut State<'_, S>,
        battle: &Battle,
        goal: SideGoal,
    ) -> bool {
        state.with_list(|state, list| {
            goal.compelling_candidates(state, list);
            if let Some(patterns) = self.compulsion.patterns(battle, goal) {
                keep_useful(patterns, state, list);
            }
            list.iter().any(|&last| {
                state.can_force(battle.attacker, last, |state, last| {
                    self.is_compelled(state, goal)
                        && self.meets(state, battle.attack.requirement, Some(last))
                })
            })
        })
    }
}
