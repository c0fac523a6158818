//! Each guarantee as a test of one position, against the pieces' tables alone.

use fairyland_grid::internal::SquareSet;
use fairyland_pieces::Side;
use fairyland_rules::internal::{
    Candidate, Ending, Form, Guarantees, MoveList, PackedUnit, Placement, Power, State,
};

use crate::properties::require;

type Board<'r> = State<'r, u64>;

/// Names the first of `claimed` that is false here, or after one of `side`'s moves.
pub(crate) fn check(
    state: &mut Board<'_>,
    side: Side,
    claimed: Guarantees,
) -> Result<(), &'static str> {
    let waives = |guarantee| !claimed.include(guarantee);
    let (listed, legal) = (table_moves(state, side), unselected_moves(state, side));
    let is_among = |list: &MoveList, it: &Candidate| {
        list.iter().any(|other| (other.from, other.to, other.victim) == (it.from, it.to, it.victim))
    };
    let castlings: MoveList = state.castling_rights(side).collect();
    for it in &legal {
        let (mut lent, power) = (MoveList::new(), Power::of(it.power, it.origin));
        state.add_moves_as(side, it.from, power, &mut lent);
        let is_old = is_among(&listed, it) || is_among(&castlings, it);
        let is_old_prey = listed.iter().any(|old| (old.from, old.victim) == (it.from, it.victim));
        let is_lent = it.form == Form::Castling || is_among(&lent, it);
        require(waives(Guarantees::NO_NEW_MOVES) || is_old, "NO_NEW_MOVES")?;
        require(waives(Guarantees::TABLE_MOVES) || is_lent, "TABLE_MOVES")?;
        let is_new_castling = it.form == Form::Castling
            && !castlings.iter().any(|old| old.to == it.to && old.from == it.from);
        require(waives(Guarantees::ORTHODOX_CASTLING) || !is_new_castling, "ORTHODOX_CASTLING")?;
        require(waives(Guarantees::NO_SWAPS) || it.form != Form::Swap, "NO_SWAPS")?;
        require(
            waives(Guarantees::NO_NEW_VICTIMS) || !it.captures() || is_old_prey,
            "NO_NEW_VICTIMS",
        )?;
    }
    for &lost in listed.iter().filter(|it| !is_among(&legal, it)) {
        if !state.royals().has(lost.victim) && !is_self_check(state, side, lost) {
            require(waives(Guarantees::NO_LOST_MOVES), "NO_LOST_MOVES")?;
            require(waives(Guarantees::FREE_QUIET_MOVES) || lost.captures(), "FREE_QUIET_MOVES")?;
            let is_excused = waives(Guarantees::FREE_CHECKLESS_MOVES)
                || lost.captures()
                || state.trial(side, lost, &mut |state, _| state.in_check(!side));
            require(is_excused, "FREE_CHECKLESS_MOVES")?;
        }
    }
    for from in state.units(side).iter() {
        let own = Power::of(state.unit_on(from).kind(), from);
        require(
            waives(Guarantees::OWN_POWERS) || state.powers(side, from)[..] == [own],
            "OWN_POWERS",
        )?;
    }
    if !waives(Guarantees::NO_VETOES) {
        let mut all = MoveList::new();
        state.units(side).iter().for_each(|from| state.add_unit_candidates(side, from, &mut all));
        require(all.into_iter().all(|it| state.trial(side, it, &mut |_, _| true)), "NO_VETOES")?;
    }
    let before = Placement::clone(state);
    let (is_settled, were_they_settled) = (!state.is_unsettled(side), !state.is_unsettled(!side));
    for played in legal {
        state.play(side, played);
        // A swap, or a castling that is not the orthodox one, is a new move whatever it does.
        let is_new = played.form == Form::Swap
            || played.form == Form::Castling && !castlings.contains(&played);
        if is_settled && !is_new {
            let is_for_good = !were_they_settled || !state.is_unsettled(!side);
            require(is_for_good || played.captures(), "that a quiet move unsettles nobody")?;
            check_effects(&before, state, (side, played), is_for_good, claimed)?;
        }
        check_verdicts(state, !side, claimed)?;
        state.undo();
    }
    Ok(())
}

/// Compares the move just played with an orthodox one.
fn check_effects(
    before: &Placement<u64>,
    state: &Board<'_>,
    (side, played): (Side, Candidate),
    is_for_good: bool,
    claimed: Guarantees,
) -> Result<(), &'static str> {
    let waives = |guarantee| !claimed.include(guarantee);
    let plain = plain_outcome(before, state, side, played);
    let changed = state.rules.squares.filter(|at| state.unit_on(at) != plain[usize::from(at)]);
    let (mover, plain_mover) = (state.unit_on(played.to), plain[usize::from(played.to)]);
    let [is_plain, is_local] = [
        changed.none() && is_for_good,
        !played.is_direct()
            || (changed & !u64::of(played.to)).none()
                && state.occupied().has(played.to)
                && mover.is_royal() == plain_mover.is_royal()
                && (!mover.is_royal() || mover.colour() == plain_mover.colour()),
    ];
    let keeps_kind =
        !played.is_direct() || mover == PackedUnit::NONE || mover.kind() == plain_mover.kind();
    require(waives(Guarantees::MOVERS_KEEP_KIND) || keeps_kind, "MOVERS_KEEP_KIND")?;
    if !played.captures() {
        require(waives(Guarantees::PLAIN_QUIET_MOVES) || is_plain, "PLAIN_QUIET_MOVES")?;
        return require(waives(Guarantees::LOCAL_QUIET_MOVES) || is_local, "LOCAL_QUIET_MOVES");
    }
    let is_harmless = !played.is_direct()
        || before.neutrals().any()
        || (changed & (state.units(side) | !state.occupied())).none()
            && state.king(!side) == before.king(!side);
    require(waives(Guarantees::PLAIN_CAPTURES) || is_plain, "PLAIN_CAPTURES")?;
    require(waives(Guarantees::LOCAL_CAPTURES) || is_local, "LOCAL_CAPTURES")?;
    require(waives(Guarantees::NO_NEW_ATTACKERS) || is_harmless, "NO_NEW_ATTACKERS")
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
        state.add_moves_as(side, from, Power::of(state.unit_on(from).kind(), from), &mut list);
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

/// The board if the move just played had done no more than an orthodox one.
fn plain_outcome(
    before: &Placement<u64>,
    state: &Board<'_>,
    side: Side,
    played: Candidate,
) -> Vec<PackedUnit> {
    let Candidate { from, to, victim, form, extra, .. } = played;
    let mut units: Vec<PackedUnit> = (0..64).map(|square| before.unit_on(square)).collect();
    let mut lift = |square| std::mem::take(&mut units[usize::from(square)]);
    let (mut mover, partner) = (lift(from), (form == Form::Castling).then(|| lift(extra[0])));
    if played.captures() {
        lift(victim);
    }
    let promoted = state.unit_on(to).kind();
    if state.rules.promotion_squares(side, mover.kind()).has(to)
        && state.rules.promotions().contains(&promoted)
    {
        mover = mover.with_kind(promoted);
    }
    units[usize::from(to)] = mover;
    partner.into_iter().for_each(|partner| units[usize::from(extra[1])] = partner);
    units
}
