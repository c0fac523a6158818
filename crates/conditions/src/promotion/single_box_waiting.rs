//! SingleBox Type3: a pawn that waits on the last rank promotes as its own side starts to move.

use smallvec::SmallVec;

use super::single_box::Set;
use crate::prelude::*;

pub(super) fn install<S: SquareSet>(rules: &mut Builder<S>, set: Set) {
    // Staying a pawn is one more promotion.
    rules.promotion(|_, _| true);
    rules.powers(
        PowerStep::Kind,
        move |state, side, _| set.waiting(state, side),
        move |state, side, square, _, powers| {
            powers.extend(set.spare(state, side).map(|kind| Power::of(kind, square)));
        },
    );
    rules.effect(Stage::Departure, move |state, turn| {
        let waiting = set.waiting(state, turn.side);
        let mut spare: SmallVec<[Kind; 4]> = set.spare(state, turn.side).collect();
        if waiting.none() || spare.is_empty() {
            return true;
        }
        let from = turn.candidate.from;
        let is_mover = waiting.has(from);
        if is_mover {
            spare.retain(|&mut kind| can_play(state, turn, kind));
        }
        let square = if is_mover { Some(from) } else { turn.choose_square(waiting, false) };
        let Some(square) = square.filter(|_| !spare.is_empty()) else { return false };
        let promoted = state.unit_on(square).with_kind(spare[turn.choose(spare.len())]);
        state.replace(square, promoted, Cause::Promotion);
        turn.mover = state.unit_on(from);
        true
    });
    rules.legal(move |state, turn| {
        set.waiting(state, turn.side).none() || set.spare(state, turn.side).next().is_none()
    });
}

/// Whether a piece of this kind has the move that is being played.
fn can_play<S: SquareSet>(state: &mut State<'_, S>, turn: &Turn, kind: Kind) -> bool {
    let Candidate { from, origin, to, extra, .. } = turn.candidate;
    let to = if turn.candidate.is_compound() { extra[0] } else { to };
    let (moves, captures) = state.rules.table(turn.side, kind).reach(origin, state.obstacles(from));
    (moves | captures).has(to)
}
