//! Whether a move reaches a goal, and the questions of the last ply.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;
use fairyland_rules::Cause;
use fairyland_rules::internal::{Aim, Candidate, Ending, Entry, Form, MoveList, State};

use super::Search;
use crate::listing::sort;
use crate::program::SideGoal;
use crate::slice::Slice;
use crate::{Goal, Node};

impl SideGoal {
    /// How it ends the play for the other side, if it leaves that without a move.
    pub(crate) fn ending(self) -> Option<Ending> {
        match self.goal {
            Goal::Mate => Some(Ending::Mate),
            Goal::Stalemate | Goal::DoubleStalemate => Some(Ending::Stalemate),
            _ => None,
        }
    }

    /// Whether the legal move that has just been played reaches it. Without one, only a goal that
    /// is about the position can be reached.
    #[inline]
    pub(crate) fn is_reached<S: SquareSet>(
        self,
        state: &mut State<'_, S>,
        last: Option<Candidate>,
    ) -> bool {
        let side = self.side;
        match self.goal {
            Goal::Mate => state.is_mated(!side),
            Goal::Stalemate => state.is_stalemated(!side),
            Goal::MateOrStalemate => state.ending(!side).is_some(),
            Goal::DoubleStalemate => state.is_stalemated(!side) && state.is_stalemated(side),
            Goal::AutoStalemate => state.is_stalemated(side),
            Goal::AutoMate | Goal::DoubleMate | Goal::CounterMate => false,
            Goal::Check => state.in_check(!side),
            Goal::AnyMove => true,
            Goal::Diagram | Goal::AToB => state.is_at_target(),
            Goal::CaptureZugzwang => {
                let mut can_capture = false;
                let has_quiet_move = state.in_check(!side)
                    || state.each_move(!side, |_, reply| {
                        can_capture = reply.captures();
                        !can_capture
                    });
                can_capture && !has_quiet_move
            }
            _ => last.is_some_and(|played| self.is_reached_by(state, played)),
        }
    }

    /// The goals that are about the move itself.
    fn is_reached_by<S: SquareSet>(self, state: &mut State<'_, S>, played: Candidate) -> bool {
        let rules = state.rules;
        let arrival = || final_square(state, played);
        let reborn = || rebirths(state).filter(|&square| Some(square) != arrival());
        let home = |square| rules.diagram_square(state.unit_on(square));
        let is_home = |square| home(square) == Some(square);
        let has_exchanged = |square| {
            home(square).filter(|&other| other != square).is_some_and(|other| {
                let is_alike = |side| state.units(side).has(square) && state.units(side).has(other);
                Side::BOTH.into_iter().any(is_alike) && home(other) == Some(square)
            })
        };
        match self.goal {
            Goal::Capture => played.captures(),
            Goal::PieceWin => played.captures() && !is_victim_reborn(state),
            Goal::Target(square) => arrival() == Some(rules.sq(square)),
            Goal::LastRank => arrival().is_some_and(|square| {
                rules.square(square).rank() == (!self.side).rank(0, rules.board.size().height())
            }),
            Goal::Kiss(start) => arrival().is_some_and(|square| {
                let is_near =
                    |one, other| matches!(rules.offset(one, other).length_squared(), 1 | 2);
                let kissed = state.occupied().iter().find(|&it| home(it) == Some(rules.sq(start)));
                kissed.is_some_and(|kissed| {
                    state.occupied().filter(|it| is_near(kissed, it)) == S::of(square)
                })
            }),
            Goal::Circuit => arrival().is_some_and(is_home),
            Goal::CircuitByRebirth => reborn().any(is_home),
            Goal::Exchange => arrival().is_some_and(has_exchanged),
            Goal::ExchangeByRebirth => reborn().any(has_exchanged),
            Goal::Castling => played.form == Form::Castling,
            Goal::EnPassant => played.form == Form::EnPassant,
            Goal::Custom(goal) => goal.test::<S>()(state, self.side, played),
            _ => false,
        }
    }

    /// The side's candidates, less some that provably do not reach it.
    #[inline]
    pub(crate) fn candidates<S: SquareSet>(self, state: &mut State<'_, S>, list: &mut MoveList) {
        match self.goal {
            Goal::Mate => state.shortlist(self.side, Aim::Mate, list),
            Goal::Check => state.shortlist(self.side, Aim::Check, list),
            Goal::Stalemate | Goal::DoubleStalemate => {
                state.shortlist(self.side, Aim::Stalemate, list);
            }
            _ => state.candidates(self.side, list),
        }
        match self.goal {
            Goal::Capture | Goal::PieceWin => list.retain(Candidate::captures),
            Goal::Castling => list.retain(|candidate| candidate.form == Form::Castling),
            Goal::EnPassant => list.retain(|candidate| candidate.form == Form::EnPassant),
            _ => {}
        }
    }

    /// The other side's candidates, less some after which this side provably is not compelled.
    #[inline]
    pub(super) fn compelling_candidates<S: SquareSet>(
        self,
        state: &mut State<'_, S>,
        list: &mut MoveList,
    ) {
        match self.goal {
            Goal::Mate | Goal::Check => state.shortlist(!self.side, Aim::OnlyCheckingReplies, list),
            _ => state.candidates(!self.side, list),
        }
    }

    /// Whether the side has a move that reaches it.
    #[inline]
    pub(crate) fn can_be_reached<S: SquareSet>(self, state: &mut State<'_, S>) -> bool {
        if matches!(self.goal, Goal::Mate) {
            return state.has_mate_in_one(self.side);
        }
        if self.goal.ignores_check() {
            return self.each_reaching_move(state, |_, _| true);
        }
        state.with_list(|state, list| {
            self.candidates(state, list);
            list.iter().any(|&last| {
                state.can_force(self.side, last, |state, last| self.is_reached(state, Some(last)))
            })
        })
    }

    /// Plays each move that reaches it and shows it to `visit`, until that returns true.
    fn each_reaching_move<S: SquareSet>(
        self,
        state: &mut State<'_, S>,
        mut visit: impl FnMut(&mut State<'_, S>, Candidate) -> bool,
    ) -> bool {
        let Self { goal, side, .. } = self;
        if !goal.ignores_check() {
            return state.with_list(|state, list| {
                self.candidates(state, list);
                list.iter().any(|&candidate| {
                    state.each_outcome(side, candidate, |state, last| {
                        self.is_reached(state, Some(last)) && visit(state, last)
                    })
                })
            });
        }
        let may_move = match goal {
            Goal::CounterMate => state.is_mated(side),
            Goal::DoubleMate => state.can_move(side),
            _ => true,
        };
        may_move
            && state.each_move_into_check(side, |state, last| {
                (goal == Goal::AutoMate || is_mated_in_turn(state, !side))
                    && is_mated_in_turn(state, side)
                    && visit(state, last)
            })
    }
}

impl<S: SquareSet> Search<'_, S> {
    /// Every move that reaches a goal, or only those that end a line of `slice`.
    pub(crate) fn goal_moves(
        &mut self,
        state: &mut State<'_, S>,
        goal: SideGoal,
        slice: Option<Slice>,
    ) -> Vec<Node> {
        let mut nodes = Vec::new();
        goal.each_reaching_move(state, |state, last| {
            if slice.is_none_or(|slice| slice.has_goal(state, goal.side)) {
                nodes.push(self.node(state, goal.side, last).with_goals(goal.bit));
            }
            false
        });
        sort(&mut nodes);
        nodes
    }

    /// Whether the side can move, and only so as to reach the goal.
    pub(super) fn is_compelled(&mut self, state: &mut State<'_, S>, goal: SideGoal) -> bool {
        if matches!(goal.goal, Goal::Mate | Goal::Check) && state.has_checkless_move(goal.side) {
            return false;
        }
        if goal.goal.ignores_check() {
            return !state.can_move(goal.side) && goal.can_be_reached(state);
        }
        // A selection must rank every move, and the shortlist asks for it only if one may do.
        if state.rules.selects(goal.side) && !goal.can_be_reached(state) {
            return false;
        }
        let mut can_move = false;
        let can_avoid = self.find_move(state, goal.side, None, 0, |_, state, reply| {
            can_move = true;
            !goal.is_reached(state, Some(reply))
        });
        can_move && !can_avoid
    }
}

/// Whether `side` is mated, though the other king may be in check. Taking that king parries a check
/// which it gives itself.
fn is_mated_in_turn<S: SquareSet>(state: &mut State<'_, S>, side: Side) -> bool {
    let king = state.king(!side).filter(|&king| !state.units(side).has(king));
    state.is_mated(side)
        && !state.with_list(|state, list| {
            state
                .units(side)
                .iter()
                .for_each(|square| state.add_unit_candidates(side, square, list));
            let mut captures = list.iter().filter(|it| it.captures() && Some(it.victim) == king);
            captures
                .any(|&capture| state.trial(side, capture, &mut |state, _| !state.in_check(side)))
        })
}

/// Where the unit that has just moved stands after all effects, if it is still on the board.
fn final_square<S: SquareSet>(state: &State<'_, S>, played: Candidate) -> Option<Sq> {
    state.destination_of(played.from).filter(|_| played.form != Form::Pass)
}

/// The squares on which the last move has had a unit reborn.
fn rebirths<S: SquareSet>(state: &State<'_, S>) -> impl Iterator<Item = Sq> {
    state.effects().iter().filter_map(|entry| match *entry {
        Entry::Add { square, cause: Cause::Rebirth, .. }
        | Entry::Shift { to: square, cause: Cause::Rebirth, .. } => Some(square),
        _ => None,
    })
}

/// Whether the last move has brought back more units than it took off to be reborn.
fn is_victim_reborn<S: SquareSet>(state: &State<'_, S>) -> bool {
    let gain = |entry: &Entry| match entry {
        Entry::Add { cause: Cause::Rebirth, .. } => 1,
        Entry::Remove { cause: Cause::Rebirth, .. } => -1,
        _ => 0,
    };
    state.effects().iter().map(gain).sum::<i32>() > 0
}
