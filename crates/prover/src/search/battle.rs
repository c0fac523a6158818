//! Play in which the sides oppose each other: direct, self and reflex play, and parry series.
//!
//! `moves` always counts the attacker's moves that remain, the one in hand included.

use fairyland_grid::internal::SquareSet;
use fairyland_rules::internal::{Candidate, Skip, State};

use super::Search;
use crate::program::{Battle, MoveTests, TestId};

/// What is known of a position with the attacker to move.
#[derive(Clone, Copy)]
pub(super) struct Known {
    pub(super) fails_in: u32,
    pub(super) succeeds_in: u32,
}

impl Known {
    const NEVER: u32 = 0xFFF;

    fn unpack(value: Option<u32>) -> Self {
        value.map_or(Self { fails_in: 0, succeeds_in: Self::NEVER }, |value| Self {
            fails_in: value >> 12,
            succeeds_in: value & Self::NEVER,
        })
    }

    fn pack(self) -> u32 {
        self.fails_in << 12 | self.succeeds_in
    }
}

impl<S: SquareSet> Search<'_, S> {
    /// The fewest moves, up to `most`, in which the attacker succeeds.
    pub(super) fn shortest_attack(
        &mut self,
        state: &mut State<'_, S>,
        battle: &Battle,
        most: u32,
    ) -> Option<u32> {
        battle.lengths(most).find(|&moves| self.can_attack(state, battle, moves))
    }

    /// Whether the attacker, to move, succeeds within `moves`.
    pub(super) fn can_attack(
        &mut self,
        state: &mut State<'_, S>,
        battle: &Battle,
        moves: u32,
    ) -> bool {
        if moves == 0 || self.tick() {
            return false;
        }
        if let Some(goal) = battle.last_goal(moves) {
            return goal.can_be_reached(state) && self.meets(state, battle.attack.constraint, None);
        }
        let key = state.key(self.attack_tag(battle, moves));
        let mut known = self.known(key);
        if moves <= known.fails_in || moves >= known.succeeds_in {
            return moves >= known.succeeds_in;
        }
        let succeeds = self.meets(state, battle.attack.constraint, None)
            && self.search_attacks(state, battle, moves);
        if self.is_stopped {
            return false;
        }
        *if succeeds { &mut known.succeeds_in } else { &mut known.fails_in } = moves;
        self.table.set(key, known.pack(), moves);
        succeeds
    }

    /// Success within fewer moves is success within more, but an exact result holds for one length,
    /// and a narrowed one also for one allowance.
    #[inline]
    pub(super) fn attack_tag(&self, battle: &Battle, moves: u32) -> u32 {
        let place = match battle.may_end(moves) {
            _ if battle.is_narrowed => moves + self.allowance * (battle.moves + 1),
            true => 0,
            false => moves,
        };
        battle.tag + place
    }

    #[inline(always)]
    pub(super) fn known(&self, key: u128) -> Known {
        Known::unpack(self.table.get(key))
    }

    fn search_attacks(&mut self, state: &mut State<'_, S>, battle: &Battle, moves: u32) -> bool {
        let attacker = battle.attacker;
        if let Some(goal) = battle.compelled_goal.filter(|_| moves == 1) {
            return self.can_compel(state, battle, goal);
        }
        // A shorter success is far cheaper to find, and looking for one adds little to a failure.
        let is_shorter = battle.may_end(moves)
            && (battle.is_narrowed || !self.options.plain)
            && self.can_attack(state, battle, moves - 1);
        is_shorter
            || battle.goal_ignoring_check(moves).is_some_and(|goal| goal.can_be_reached(state))
            || self.find_move(state, attacker, None, 2 * moves as usize, |search, state, attack| {
                search.attack_succeeds(state, battle, attack, moves)
            })
    }

    /// Whether the attack just played succeeds within `moves`.
    #[inline]
    pub(super) fn attack_succeeds(
        &mut self,
        state: &mut State<'_, S>,
        battle: &Battle,
        attack: Candidate,
        moves: u32,
    ) -> bool {
        let last = Some(attack);
        self.meets(state, battle.attack.requirement, last)
            && (self.attack_end(state, battle, last, moves).is_some()
                || self.meets(state, battle.attack.continuation, last)
                    && self.all_defences_fail(state, battle, moves))
    }

    /// Whether a battle is won, if the defender starts it after the move `last`.
    pub(super) fn wins_after(
        &mut self,
        state: &mut State<'_, S>,
        battle: &Battle,
        last: Option<Candidate>,
    ) -> bool {
        self.attack_end(state, battle, None, battle.moves).is_some()
            || self.meets(state, battle.attack.continuation, last)
                && self.all_defences_fail(state, battle, battle.moves)
    }

    /// The test by which the attack just played ends the play, if it does. `None` stands for the
    /// attack before a battle that the defender starts.
    #[inline(always)]
    pub(super) fn attack_end(
        &mut self,
        state: &mut State<'_, S>,
        battle: &Battle,
        attack: Option<Candidate>,
        moves: u32,
    ) -> Option<TestId> {
        match attack {
            None => battle.opening_end.filter(|&end| self.holds(state, end, None)),
            Some(attack) if battle.may_end(moves) => self.end_of(state, &battle.attack, attack),
            Some(_) => None,
        }
    }

    /// The test by which the defence just played ends the play, if it does. In exact play that may
    /// be too early, and the attack then fails.
    #[inline(always)]
    pub(super) fn defence_end(
        &mut self,
        state: &mut State<'_, S>,
        battle: &Battle,
        defence: Candidate,
    ) -> Option<TestId> {
        self.end_of(state, &battle.defence, defence)
    }

    #[inline(always)]
    fn end_of(
        &mut self,
        state: &mut State<'_, S>,
        tests: &MoveTests,
        last: Candidate,
    ) -> Option<TestId> {
        tests.end.filter(|&end| match tests.goal {
            Some(goal) => goal.is_reached(state, Some(last)),
            None => self.holds(state, end, Some(last)),
        })
    }

    /// Whether a defence follows the attack just played, and no constraint or option rules it out.
    #[inline(always)]
    pub(super) fn is_worth_defending(
        &mut self,
        state: &mut State<'_, S>,
        battle: &Battle,
        moves: u32,
    ) -> bool {
        battle.has_defence(moves)
            && self.meets(state, battle.defence.constraint, None)
            && !(battle.is_narrowed && self.is_too_quiet(state, battle, moves))
    }

    /// Whether the defender, to move, has a move but none that saves it.
    fn all_defences_fail(&mut self, state: &mut State<'_, S>, battle: &Battle, moves: u32) -> bool {
        if !self.is_worth_defending(state, battle, moves) {
            return false;
        }
        if battle.is_narrowed {
            let search = |search: &mut Self, state: &mut State<'_, S>| {
                search.search_defences(state, battle, moves)
            };
            return self.within_allowance(state, battle, moves, search) == Some(true);
        }
        self.search_defences(state, battle, moves)
    }

    #[inline]
    fn search_defences(&mut self, state: &mut State<'_, S>, battle: &Battle, moves: u32) -> bool {
        let defender = !battle.attacker;
        if battle.defender_waits(state) {
            state.skip(defender, Skip::Series);
            let succeeds = self.can_attack(state, battle, moves - 1);
            state.undo();
            return succeeds;
        }
        if let Some(goal) = battle.defence.goal
            && (moves == 1 || goal.goal.ignores_check() && !state.can_move(defender))
        {
            return battle.may_end(moves) && self.is_compelled(state, goal);
        }
        let (ply, mut can_move) = (2 * moves as usize - 1, false);
        let is_refuted =
            self.find_move(state, defender, Some(battle), ply, |search, state, defence| {
                can_move = true;
                !search.defence_fails(state, battle, defence, moves)
            });
        can_move && !is_refuted
    }

    /// Whether the defence just played fails.
    #[inline]
    pub(super) fn defence_fails(
        &mut self,
        state: &mut State<'_, S>,
        battle: &Battle,
        defence: Candidate,
        moves: u32,
    ) -> bool {
        if !self.meets(state, battle.defence.requirement, Some(defence)) {
            return false;
        }
        if self.defence_end(state, battle, defence).is_some() {
            return battle.may_end(moves);
        }
        self.meets(state, battle.defence.continuation, Some(defence))
            && self.can_attack(state, battle, moves - 1)
    }
}
