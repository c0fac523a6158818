//! Each guarantee as a test of one position, against the pieces' tables alone.

use fairyland_grid::internal::SquareSet;
use fairyland_pieces::Side;
use fairyland_rules::internal::{
    Candidate, Ending, Form, Guarantees, Man, MoveList, Placement, Power, State,
};

use crate::require;

type Board<'r> = State<'r, u64>;

/// Names the first of `claimed` that is false here, or after one of `side`'s moves.
pub fn check(state: &mut Board<'_>, side: Side, claimed: Guarantees) -> Result<(), &'static str> {
    let waives = |guarantee| !claimed.include(guarantee);
    let (listed, legal) = (table_moves(state, side), unselected_moves(state, side));
    let is_among = |list: &MoveList, it: &Candidate| {
        list.iter().any(|other| (other.from, other.to, other.victim) == (it.from, it.to, it.victim))
    };
    let castlings: MoveList = state.castling_rights(side).collect();
    let is_old = |it| is_among(&listed, it) || is_among(&castlings, it);
    require(waives(Guarantees::NO_NEW_MOVES) || legal.iter().all(is_old), "NO_NEW_MOVES")?;
    for &lost in listed.iter().filter(|it| !is_among(&legal, it)) {
        if !state.royals().has(lost.victim) && !is_self_check(state, side, lost) {
            require(waives(Guarantees::NO_LOST_MOVES), "NO_LOST_MOVES")?;
            let is_step = state.man(lost.from).is_royal() && !lost.captures();
            require(waives(Guarantees::FREE_KING_STEPS) || !is_step, "FREE_KING_STEPS")?;
        }
    }
    let (before, is_settled) = (Placement::clone(state), !state.is_unsettled(side));
    for played in legal {
        state.play(side, played);
        // A castling that is not the orthodox one is a new move, whatever it does.
        let is_new_castling = played.form == Form::Castling && !castlings.contains(&played);
        let is_plain = is_new_castling || !is_settled || is_plain(&before, state, side, played);
        if played.captures() {
            let is_for_good = !is_settled || !state.is_unsettled(!side);
            require(
                waives(Guarantees::PLAIN_CAPTURES) || is_plain && is_for_good,
                "PLAIN_CAPTURES",
            )?;
        } else {
            require(waives(Guarantees::PLAIN_QUIET_MOVES) || is_plain, "PLAIN_QUIET_MOVES")?;
        }
        check_verdicts(state, !side, claimed)?;
        state.undo();
    }
    Ok(())
}

fn check_verdicts(
    state: &mut Board<'_>,
    side: Side,
    claimed: Guarantees,
) -> Result<(), &'static str> {
    let waives = |guarantee| !claimed.include(guarantee);
    let is_check = state.in_check(side);
    let is_attacked =
        state.king(side).is_some_and(|king| state.is_attacked(!side, king, state.occupied()));
    require(
        waives(Guarantees::CHECKS_NEED_ATTACKS) || !is_check || is_attacked,
        "CHECKS_NEED_ATTACKS",
    )?;
    require(
        waives(Guarantees::ATTACKS_ARE_CHECKS) || is_check || !is_attacked,
        "ATTACKS_ARE_CHECKS",
    )?;
    if waives(Guarantees::ORTHODOX_ENDINGS) {
        return Ok(());
    }
    let can_move = state.each_move(side, |_, _| true);
    let ending = (!can_move).then_some(if is_check { Ending::Mate } else { Ending::Stalemate });
    require(state.ending(side) == ending, "ORTHODOX_ENDINGS")
}

/// Every move in the table of its unit's own kind.
fn table_moves(state: &Board<'_>, side: Side) -> MoveList {
    let mut list = MoveList::new();
    for from in state.units(side).iter() {
        state.add_moves_as(side, from, Power::of(state.man(from).kind(), from), &mut list);
    }
    list
}

fn unselected_moves(state: &mut Board<'_>, side: Side) -> MoveList {
    let mut list = MoveList::new();
    state.units(side).iter().for_each(|from| state.add_unit_candidates(side, from, &mut list));
    state.outcomes(side, list)
}

fn is_self_check(state: &mut Board<'_>, side: Side, candidate: Candidate) -> bool {
    state.play(side, candidate);
    let is_check = state.in_check(side);
    state.undo();
    // A first branch that is vetoed is played only in part, and shows nothing.
    is_check && state.trial(side, candidate, &mut |_, _| true)
        || state.trial(side, candidate, &mut |state, _| state.in_check(side))
}

/// Whether the move just played did no more than an orthodox one.
fn is_plain(before: &Placement<u64>, state: &Board<'_>, side: Side, played: Candidate) -> bool {
    let Candidate { from, to, victim, form, extra, .. } = played;
    let mut men: Vec<Man> = (0..64).map(|square| before.man(square)).collect();
    let mut lift = |square| std::mem::take(&mut men[usize::from(square)]);
    let (mut mover, partner) = (lift(from), (form == Form::Castling).then(|| lift(extra[0])));
    if played.captures() {
        lift(victim);
    }
    let promoted = state.man(to).kind();
    if state.rules.promotion_squares(side, mover.kind()).has(to)
        && state.rules.promotions().contains(&promoted)
    {
        mover = mover.with_kind(promoted);
    }
    men[usize::from(to)] = mover;
    partner.into_iter().for_each(|partner| men[usize::from(extra[1])] = partner);
    (0..64).map(|square| state.man(square)).eq(men)
}
