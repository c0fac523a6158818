//! The tasks of a battle at the diagram: keys, tries, set play and post-key play.

use fairyland_grid::internal::SquareSet;
use fairyland_rules::internal::{Candidate, State};

use super::{Search, Searcher};
use crate::listing::sort;
use crate::node::Sequel;
use crate::program::{Battle, SideGoal};
use crate::{Mark, Node};

impl<S: SquareSet> Searcher<'_, S> {
    /// The tree of a first move, if it is a key or a try.
    pub(crate) fn key_or_try(&mut self, battle: &Battle, first: Candidate) -> Option<Node> {
        let Self { state, search } = self;
        // Such a move can solve only by way of a shorter solution. A plain search makes sure.
        let is_retracted = search.is_retracted(state, battle, first);
        if is_retracted && !search.options.plain {
            return None;
        }
        let mut lengths = battle.lengths(battle.moves);
        let length = lengths.find(|&moves| search.succeeds_with(state, battle, first, moves));
        if is_retracted && length.is_none_or(|moves| search.can_attack(state, battle, moves - 1)) {
            return None;
        }
        state.play(battle.attacker, first);
        let tree = match length {
            // The options judge a key by the stipulated length, even if it solves sooner.
            Some(moves)
                if battle.is_narrowed
                    && search.attack_end(state, battle, Some(first), moves).is_none()
                    && search.is_too_quiet(state, battle, battle.moves) =>
            {
                None
            }
            Some(moves) => {
                let key = search.attack(state, battle, first, moves).with_mark(Mark::Key);
                if state.rules.cutoff().is_none() {
                    search.listing.announce(&key);
                }
                let play = search.play_after_key(state, battle, (first, &key), moves, &[]);
                // A key that was proved stands, but the play after it may lack something.
                Some(if search.is_stopped { key } else { key.with_sequel(play) })
            }
            // A search that was stopped proves no refutation.
            None => search.try_tree(state, battle, first).filter(|_| !search.is_stopped),
        };
        state.undo();
        tree
    }

    /// The keys that reach a goal which no legal move can.
    pub(crate) fn keys_ignoring_check(&mut self, goal: SideGoal) -> Vec<Node> {
        let goals = self.search.goal_moves(&mut self.state, goal, None).into_iter();
        let keys: Vec<_> = goals.map(|goal| goal.with_mark(Mark::Key)).collect();
        if self.state.rules.cutoff().is_none() {
            keys.iter().for_each(|key| self.search.listing.announce(key));
        }
        keys
    }

    /// The tree of a defence in the diagram, if it has an answer.
    pub(crate) fn set_variation(&mut self, battle: &Battle, defence: Candidate) -> Option<Node> {
        let Self { state, search } = self;
        let (defender, moves) = (!battle.attacker, battle.moves);
        if let Some(end) = search.attack_end(state, battle, None, moves) {
            state.play(defender, defence);
            let played = state.report(defender, defence);
            state.undo();
            let mut trees = search.sequel(state, end, None).next.into_iter();
            return trees.find(|tree| *tree.played() == played).filter(|_| !search.is_stopped);
        }
        if battle.is_parry_series {
            return None;
        }
        // As after a key, a goal that the defender could have avoided is too plain to show.
        let shows_goal = moves == 1
            || search.options.short_goals
            || battle.defence.goal.is_some_and(|goal| search.is_compelled(state, goal));
        state.play(defender, defence);
        let tree = search.variation(state, battle, defence, moves, None);
        state.undo();
        tree.filter(|tree| !search.is_stopped && (shows_goal || !tree.is_goal()))
    }

    pub(crate) fn post_key_play(&mut self, battle: &Battle) -> Sequel {
        let Self { state, search } = self;
        let moves = battle.moves;
        if let Some(end) = search.attack_end(state, battle, None, moves) {
            return search.sequel(state, end, None);
        }
        if !battle.has_defence(moves) {
            return Sequel::default();
        }
        let waits = battle.defender_waits(state);
        let refutations =
            if waits { Vec::new() } else { search.refutations(state, battle, moves, usize::MAX) };
        let mut play = search.play_after_attack(state, battle, None, moves, &refutations);
        let alone = |&it: &Candidate| search.refutation_tree(state, battle, it).split().0;
        play.next.extend(refutations.iter().map(alone));
        sort(&mut play.next);
        if search.is_stopped { Sequel::default() } else { play }
    }
}

impl<S: SquareSet> Search<'_, S> {
    /// Whether a first move is a neutral unit's that the defender can simply take back, to the very
    /// position of the diagram. By convention it is neither key nor try.
    fn is_retracted(
        &mut self,
        state: &mut State<'_, S>,
        battle: &Battle,
        first: Candidate,
    ) -> bool {
        let moves = battle.moves;
        if !battle.may_end(moves) || battle.is_parry_series || !state.neutrals().has(first.from) {
            return false;
        }
        let diagram = state.key(0);
        state.holds_after(battle.attacker, first, |state| {
            self.attack_end(state, battle, Some(first), moves).is_none()
                && state.each_move(!battle.attacker, |state, reply| {
                    state.key(0) == diagram && self.defence_end(state, battle, reply).is_none()
                })
        })
    }

    /// What is shown after a key or try that has just been played.
    fn play_after_key(
        &mut self,
        state: &mut State<'_, S>,
        battle: &Battle,
        (first, node): (Candidate, &Node),
        moves: u32,
        refutations: &[Candidate],
    ) -> Sequel {
        let mut play = Sequel::default();
        if (self.options.variations || !self.is_tree) && !node.is_goal() {
            play = self.play_after_attack(state, battle, Some(first), moves, refutations);
        }
        play.next.extend(refutations.iter().map(|&it| self.refutation_tree(state, battle, it)));
        play
    }

    fn try_tree(
        &mut self,
        state: &mut State<'_, S>,
        battle: &Battle,
        first: Candidate,
    ) -> Option<Node> {
        let (moves, most) = (battle.moves, self.options.refutations as usize);
        if most == 0
            || !self.is_tree
            || self.options.no_checking_tries && state.in_check(!battle.attacker)
            || !self.meets(state, battle.attack.requirement, Some(first))
            || !self.meets(state, battle.attack.continuation, Some(first))
            || !self.is_worth_defending(state, battle, moves)
        {
            return None;
        }
        let refutations = self.refutations(state, battle, moves, most + 1);
        (1..=most).contains(&refutations.len()).then(|| {
            let node = self.attack(state, battle, first, moves).with_mark(Mark::Try);
            let play = self.play_after_key(state, battle, (first, &node), moves, &refutations);
            node.with_sequel(play)
        })
    }
}
