//! What is shown of a node of the stipulation that holds.

use fairyland_grid::internal::SquareSet;
use fairyland_rules::internal::{Candidate, Skip, State};

use super::Search;
use crate::Node;
use crate::node::Sequel;
use crate::program::{Test, TestId};
use crate::stipulation::UNSIGNED;

impl<S: SquareSet> Search<'_, S> {
    /// The bits of the goals by which `last` ends the play, given that `test` holds. 0 if more play
    /// is shown after it.
    pub(super) fn goals_reached(
        &mut self,
        state: &mut State<'_, S>,
        test: TestId,
        last: Option<Candidate>,
    ) -> u16 {
        let program = self.program;
        match program[test] {
            Test::Reached(goal) => goal.bit,
            Test::Not(_) | Test::Hidden(_) | Test::HasUnit(_) => UNSIGNED,
            Test::All(ref tests) => {
                let bits = tests.iter().map(|&test| self.goals_reached(state, test, last));
                bits.reduce(|one, other| if one == 0 || other == 0 { 0 } else { one | other })
                    .unwrap_or(0)
            }
            Test::Any(ref tests) => {
                let first = tests.iter().find(|&&test| self.holds(state, test, last));
                first.map_or(0, |&test| self.goals_reached(state, test, last))
            }
            _ => 0,
        }
    }

    /// The play by which `test` holds.
    pub(super) fn sequel(
        &mut self,
        state: &mut State<'_, S>,
        test: TestId,
        last: Option<Candidate>,
    ) -> Sequel {
        let program = self.program;
        match program[test] {
            Test::Reached(_) | Test::Not(_) | Test::Hidden(_) | Test::HasUnit(_) => {
                Sequel::default()
            }
            Test::CanReach(goal) | Test::Compelled(goal) => {
                self.goal_moves(state, goal, None).into()
            }
            Test::All(ref tests) | Test::Any(ref tests) => {
                let mut all = Sequel::default();
                for &test in tests {
                    if self.holds(state, test, last) {
                        all.append(self.sequel(state, test, last));
                    }
                }
                all
            }
            Test::Pass(side, inner) => {
                state.skip(side, Skip::Series);
                let sequel = self.sequel(state, inner, None);
                state.undo();
                sequel
            }
            Test::Battle(number) => {
                let battle = &program.nodes.battles[number];
                let mut sequel = self.shortest_play(state, battle);
                sequel
                    .next
                    .iter_mut()
                    .for_each(|node| node.restart_numbers(battle.restarts_numbers));
                sequel
            }
            Test::Lines(ref lines) => {
                let lines = program.nodes.lines[lines.clone()].iter();
                let nodes = lines.flat_map(|line| self.nested_lines(state, line, last, None));
                nodes.collect::<Vec<_>>().into()
            }
        }
    }

    /// Adds to `node`, the move `last`, all that is shown of the `test` that it fulfils.
    pub(super) fn with_end(
        &mut self,
        state: &mut State<'_, S>,
        node: Node,
        test: TestId,
        last: Option<Candidate>,
    ) -> Node {
        match self.goals_reached(state, test, last) {
            0 => node.with_sequel(self.sequel(state, test, last)),
            goals => node.with_goals(goals),
        }
    }
}
