//! Telling each line of help and series play as soon as it is found.

use fairyland_grid::internal::SquareSet;
use fairyland_rules::internal::{Rules, Skip, State};

use super::Search;
use crate::Node;
use crate::program::Line;

impl<S: SquareSet> Search<'_, S> {
    /// Announces the lines that the moves of the trail and one of `ends` make. They are played
    /// again for that, so a search that nobody watches pays nothing.
    pub(super) fn announce_lines(&mut self, rules: &Rules<S>, line: &Line, ends: &[Node]) {
        if self.is_nested
            || self.is_stopped
            || rules.cutoff().is_some()
            || !self.listing.wants_news()
        {
            return;
        }
        let (mut state, mut nodes, mut played) = (State::new(rules), Vec::new(), 0);
        for (side, candidate) in self.trail.clone() {
            if nodes.last().is_some_and(|last: &Node| last.played().side == side) {
                state.skip(!side, Skip::Series);
            }
            state.play(side, candidate);
            let mut node = self.listing.node(&mut state, side, candidate);
            if side == line.mover(played) {
                if !self.meets(&mut state, line.plies[played].late_requirement, Some(candidate)) {
                    return;
                }
                node.restart_numbers(line.restarts.contains(&played));
                played += 1;
            }
            nodes.push(node);
        }
        let precede = |rest, node: &Node| node.clone().with_next(vec![rest]);
        ends.iter()
            .for_each(|end| self.listing.announce(&nodes.iter().rfold(end.clone(), precede)));
    }
}
