//! Play in which nobody defends: help play and series.

use fairyland_grid::internal::SquareSet;
use fairyland_pieces::Side;
use fairyland_rules::internal::{Candidate, Skip, State};

use super::{Finale, Line, Search};
use crate::trees::node;
use crate::{Node, Play};

impl Search<'_> {
    /// Every way to finish `line` after `played` of its moves. With `only`, just that move is tried.
    pub(crate) fn continuations<S: SquareSet>(
        &mut self,
        state: &mut State<'_, S>,
        line: &Line,
        played: usize,
        only: Option<Candidate>,
    ) -> Vec<Node> {
        if self.tick() {
            return Vec::new();
        }
        if played == line.movers.len() {
            return self.finales(state, line.finale);
        }
        let side = line.mover(played);
        // Only failure is stored: where there are solutions, they must be listed again.
        let key = state.key(line.rest(played));
        if self.memo.get(key).is_some() || self.must_reach_goal(state, side) {
            return Vec::new();
        }
        let mut nodes = Vec::new();
        let mut visit = |state: &mut State<'_, S>, candidate| {
            let next = self.after_move(state, line, played + 1);
            if !(next.is_empty() || self.ends_line(state, line, played, candidate)) {
                nodes.push(Node { next, ..node(state, side, candidate) });
            }
            false
        };
        if let Some(first) = only {
            state.play(side, first);
            visit(state, first);
            state.undo();
            return nodes;
        }
        state.each_move(side, visit);
        if nodes.is_empty() && !self.is_stopped {
            self.memo.set(key, 0, (line.movers.len() - played) as u32);
        }
        crate::trees::sort(&mut nodes);
        nodes
    }

    /// Whether reflex play leaves `side` no free move.
    fn must_reach_goal<S: SquareSet>(&mut self, state: &mut State<'_, S>, side: Side) -> bool {
        matches!(self.stipulation.play, Play::Reflex | Play::HelpReflex)
            && self.has_goal_move(state, side)
    }

    fn after_move<S: SquareSet>(
        &mut self,
        state: &mut State<'_, S>,
        line: &Line,
        played: usize,
    ) -> Vec<Node> {
        let idle = !line.mover(played - 1);
        if line.mover(played) == idle {
            return self.continuations(state, line, played, None);
        }
        if self.is_reflex() && played > line.introduction && self.has_goal_move(state, idle) {
            return Vec::new();
        }
        if !state.in_check(idle) {
            state.skip(idle, Skip::Series);
            let next = self.continuations(state, line, played, None);
            state.undo();
            return next;
        }
        let mut parries = Vec::new();
        if line.has_parries && played > line.introduction {
            state.each_move(idle, |state, parry| {
                let next = self.continuations(state, line, played, None);
                parries
                    .extend((!next.is_empty()).then(|| Node { next, ..node(state, idle, parry) }));
                false
            });
            crate::trees::sort(&mut parries);
        }
        parries
    }

    fn finales<S: SquareSet>(&mut self, state: &mut State<'_, S>, finale: Finale) -> Vec<Node> {
        let is_on = match finale {
            Finale::Goal(side) => self.has_goal_move(state, side),
            Finale::Compelled(side) => self.is_compelled(state, side),
        };
        if is_on { self.goal_moves(state, finale.side()) } else { Vec::new() }
    }
}
