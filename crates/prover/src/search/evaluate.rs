//! Whether a node of the stipulation holds. `last` is always the move just played, if any.

use fairyland_grid::internal::SquareSet;
use fairyland_rules::internal::{Candidate, Skip, State};

use super::Search;
use crate::program::{LineEnd, Test, TestId};

impl<S: SquareSet> Search<'_, S> {
    /// Whether `test`, if there is one, holds.
    #[inline(always)]
    pub(crate) fn meets(
        &mut self,
        state: &mut State<'_, S>,
        test: Option<TestId>,
        last: Option<Candidate>,
    ) -> bool {
        test.is_none_or(|test| self.holds(state, test, last))
    }

    /// True is certain even if the search is stopped. False is not.
    pub(crate) fn holds(
        &mut self,
        state: &mut State<'_, S>,
        test: TestId,
        last: Option<Candidate>,
    ) -> bool {
        let program = self.program;
        match program[test] {
            Test::Reached(goal) => goal.is_reached(state, last),
            Test::CanReach(goal) => goal.can_be_reached(state),
            Test::Compelled(goal) => self.is_compelled(state, goal),
            Test::HasUnit(side) => (state.units(side) & !state.royals()).any(),
            Test::Not(inner) => !self.holds(state, inner, last) && !self.is_stopped,
            Test::All(ref tests) => tests.iter().all(|&test| self.holds(state, test, last)),
            Test::Any(ref tests) => tests.iter().any(|&test| self.holds(state, test, last)),
            Test::Hidden(inner) => self.holds(state, inner, last),
            Test::Pass(side, inner) => {
                !state.in_check(side) && {
                    state.skip(side, Skip::Series);
                    let holds = self.holds(state, inner, None);
                    state.undo();
                    holds
                }
            }
            Test::Battle(number) => {
                let battle = &program.nodes.battles[number];
                if battle.starts_with_defence {
                    self.wins_after(state, battle, last)
                } else {
                    self.meets(state, battle.defence.continuation, last)
                        && self.can_attack(state, battle, battle.moves)
                }
            }
            Test::Lines(ref lines) => {
                let listed = self.listing.suspend();
                let holds = program.nodes.lines[lines.clone()].iter().any(|line| match line.end {
                    // Such a line may hold and have no move to show.
                    LineEnd::Test(_, end) if line.plies.is_empty() && !line.opens_with_pass => {
                        self.holds(state, end, last)
                    }
                    _ => !self.nested_lines(state, line, last, Some(1)).is_empty(),
                });
                self.listing.resume(listed);
                holds
            }
        }
    }
}
