//! The trees of direct, self and reflex play, built from the search's answers.

use fairyland_grid::internal::SquareSet;
use fairyland_rules::internal::{Candidate, Skip, State};

use super::Search;
use crate::listing::{sort, sort_moves};
use crate::node::Sequel;
use crate::program::{Battle, Test, TestId};
use crate::{Mark, Node};

/// What the attacker would play if the defender passed.
pub(super) struct Threats {
    moves: u32,
    attacks: Vec<Candidate>,
}

impl<S: SquareSet> Search<'_, S> {
    /// The quickest play by which a nested battle is won.
    pub(super) fn shortest_play(&mut self, state: &mut State<'_, S>, battle: &Battle) -> Sequel {
        if battle.starts_with_defence {
            return self.play_after_attack(state, battle, None, battle.moves, &[]);
        }
        let length = self.shortest_attack(state, battle, battle.moves);
        length.map(|moves| self.attack_trees(state, battle, moves).1).unwrap_or_default().into()
    }

    pub(super) fn succeeds_with(
        &mut self,
        state: &mut State<'_, S>,
        battle: &Battle,
        attack: Candidate,
        moves: u32,
    ) -> bool {
        state.holds_after(battle.attacker, attack, |state| {
            self.attack_succeeds(state, battle, attack, moves)
        })
    }

    /// The attack just played, with `moves` left, and nothing after it.
    pub(super) fn attack(
        &mut self,
        state: &mut State<'_, S>,
        battle: &Battle,
        attack: Candidate,
        moves: u32,
    ) -> Node {
        let end = self.attack_end(state, battle, Some(attack), moves);
        let goals = end.map_or(0, |end| self.goals_reached(state, end, Some(attack)));
        self.node(state, battle.attacker, attack).with_goals(goals)
    }

    /// Up to `most` defences that have no answer.
    pub(super) fn refutations(
        &mut self,
        state: &mut State<'_, S>,
        battle: &Battle,
        moves: u32,
        most: usize,
    ) -> Vec<Candidate> {
        let defender = !battle.attacker;
        let mut defences = state.legal_moves(defender);
        sort_moves(state, &mut defences);
        let refutations = self.within_allowance(state, battle, moves, |search, state| {
            let refutes = |&defence: &Candidate| {
                state.holds_after(defender, defence, |state| {
                    !search.defence_fails(state, battle, defence, moves)
                })
            };
            defences.into_iter().filter(refutes).take(most).collect()
        });
        refutations.unwrap_or_default()
    }

    pub(super) fn refutation_tree(
        &mut self,
        state: &mut State<'_, S>,
        battle: &Battle,
        refutation: Candidate,
    ) -> Node {
        let (defender, last) = (!battle.attacker, Some(refutation));
        state.play(defender, refutation);
        // In exact play it may reach the goal too early.
        let end = self.defence_end(state, battle, refutation);
        let goals = end.map_or(0, |end| self.goals_reached(state, end, last));
        let forced = battle.attack.constraint.map(|test| self.forced_moves(state, test));
        let tree = self.node(state, defender, refutation).with_mark(Mark::Refutation);
        state.undo();
        tree.with_goals(goals).with_next(forced.unwrap_or_default())
    }

    /// The moves by which a constraint such as `!1a[#]d` is broken.
    pub(crate) fn forced_moves(
        &mut self,
        state: &mut State<'_, S>,
        constraint: TestId,
    ) -> Vec<Node> {
        let program = self.program;
        match program[constraint] {
            Test::Not(inner) if self.holds(state, inner, None) => {
                let moves = self.sequel(state, inner, None).next.into_iter();
                moves.map(|node| node.with_mark(Mark::Forced)).collect()
            }
            Test::All(ref tests) => {
                tests.iter().flat_map(|&test| self.forced_moves(state, test)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The threats and the variations after the attack `last`, which succeeds in `moves` but for
    /// `refutations`.
    pub(super) fn play_after_attack(
        &mut self,
        state: &mut State<'_, S>,
        battle: &Battle,
        last: Option<Candidate>,
        moves: u32,
        refutations: &[Candidate],
    ) -> Sequel {
        if let Some(end) = self.attack_end(state, battle, last, moves) {
            return self.sequel(state, end, last);
        }
        if let Some(goal) = battle.defence.goal.filter(|_| battle.may_end(moves))
            && (moves == 1 || goal.goal.ignores_check() && self.is_compelled(state, goal))
        {
            return self.goal_moves(state, goal, None).into();
        }
        self.within_allowance(state, battle, moves, |search, state| {
            if !battle.defender_waits(state) {
                return search.threats_and_variations(state, battle, moves, refutations);
            }
            state.skip(!battle.attacker, Skip::Series);
            let length = search.shortest_attack(state, battle, moves - 1);
            let next = length.map(|moves| search.attack_trees(state, battle, moves).1);
            state.undo();
            next.unwrap_or_default().into()
        })
        .unwrap_or_default()
    }

    fn threats_and_variations(
        &mut self,
        state: &mut State<'_, S>,
        battle: &Battle,
        moves: u32,
        refutations: &[Candidate],
    ) -> Sequel {
        let (defender, mut sequel, mut threats) = (!battle.attacker, Sequel::default(), None);
        if self.is_tree && moves > 1 && !self.options.no_threat && !state.in_check(defender) {
            state.skip(defender, Skip::Threat);
            if let Some(moves) = self.shortest_attack(state, battle, moves - 1) {
                let (attacks, mut trees) = self.attack_trees(state, battle, moves);
                let skipped = state.report_skipped_turn();
                trees.iter_mut().for_each(|threat| threat.start_with(&skipped));
                (threats, sequel.threats) = (Some(Threats { moves, attacks }), trees);
            }
            state.undo();
            sequel.zugzwang = threats.is_none();
        }
        // A goal reached before the last move is too plain a blunder to show in a tree.
        let shows_all = moves == 1 || !self.is_tree || self.options.short_goals;
        for defence in state.legal_moves(defender) {
            if !refutations.contains(&defence) {
                state.play(defender, defence);
                let tree = self.variation(state, battle, defence, moves, threats.as_ref());
                sequel.next.extend(tree.filter(|tree| shows_all || !tree.is_goal()));
                state.undo();
            }
        }
        sort(&mut sequel.next);
        sequel
    }

    /// The defence just played with its shortest answers, unless it has none or parries no threat.
    pub(super) fn variation(
        &mut self,
        state: &mut State<'_, S>,
        battle: &Battle,
        defence: Candidate,
        moves: u32,
        threats: Option<&Threats>,
    ) -> Option<Node> {
        if !self.meets(state, battle.defence.requirement, Some(defence)) {
            return None;
        }
        if let Some(end) = self.defence_end(state, battle, defence) {
            let node =
                battle.may_end(moves).then(|| self.node(state, !battle.attacker, defence))?;
            return Some(self.with_end(state, node, end, Some(defence)));
        }
        if !self.meets(state, battle.defence.continuation, Some(defence)) {
            return None;
        }
        let length = self.shortest_attack(state, battle, moves - 1)?;
        let is_idle = threats.is_some_and(|threats| {
            length < threats.moves
                || length == threats.moves && self.all_stand(state, battle, threats)
        });
        if is_idle || self.options.no_short_variations && length < moves - 1 {
            return None;
        }
        let answers = self.attack_trees(state, battle, length).1;
        Some(self.node(state, !battle.attacker, defence).with_next(answers))
    }

    fn all_stand(&mut self, state: &mut State<'_, S>, battle: &Battle, threats: &Threats) -> bool {
        // Units reborn on one square make the same threats. As in Popeye they are tried by square,
        // the longest first, until one fails or there are as many as threats.
        let mut attacks = if threats.attacks.iter().any(|threat| threat.origin != threat.from) {
            state.legal_moves(battle.attacker)
        } else {
            attacks_worth_trying(state, battle, threats.moves)
        };
        attacks.retain(|attack| threats.attacks.iter().any(|threat| attack.repeats(threat)));
        let length = |it: &Candidate| state.rules.offset(it.origin, it.to).length_squared();
        attacks.sort_by_key(|attack| (attack.from, -length(attack)));
        attacks.get(..threats.attacks.len()).is_some_and(|tried| {
            tried.iter().all(|&attack| self.succeeds_with(state, battle, attack, threats.moves))
        })
    }

    /// Every attack that succeeds in `moves`, and its tree.
    fn attack_trees(
        &mut self,
        state: &mut State<'_, S>,
        battle: &Battle,
        moves: u32,
    ) -> (Vec<Candidate>, Vec<Node>) {
        let mut attacks = attacks_worth_trying(state, battle, moves);
        attacks.retain(|&attack| self.succeeds_with(state, battle, attack, moves));
        let tree = |&attack: &Candidate| {
            state.play(battle.attacker, attack);
            let mut tree = self.attack(state, battle, attack, moves);
            if !tree.is_goal() {
                let sequel = self.play_after_attack(state, battle, Some(attack), moves, &[]);
                tree = tree.with_sequel(sequel);
            }
            state.undo();
            tree
        };
        let mut trees: Vec<_> = attacks.iter().map(tree).collect();
        if let Some(goal) = battle.goal_ignoring_check(moves) {
            trees.extend(self.goal_moves(state, goal, None));
        }
        sort(&mut trees);
        (attacks, trees)
    }
}

fn attacks_worth_trying<S: SquareSet>(
    state: &mut State<'_, S>,
    battle: &Battle,
    moves: u32,
) -> Vec<Candidate> {
    let mut list = Vec::new();
    match battle.last_goal(moves) {
        Some(goal) => goal.candidates(state, &mut list),
        None => state.candidates(battle.attacker, &mut list),
    }
    state.outcomes(battle.attacker, list)
}
