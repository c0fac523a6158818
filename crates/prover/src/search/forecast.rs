//! Which refutation is likely to be the quickest to prove.
//!
//! Most defences refute a wrong attack, but the work of proving so differs by orders of magnitude.
//! It grows with the attacker's moves, and a check takes nearly all of those away for one turn. So the
//! best defences are checks, and moves that prepare one. The weights are a regression of the measured
//! work, in binary logarithms, and only order the search.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;
use fairyland_rules::internal::{Candidate, Kind, MoveList, State};
use smallvec::SmallVec;

use super::Search;
use super::battle::Known;
use super::order::HISTORY_RANGE;
use crate::program::Battle;

const PER_REPLY: f32 = 1.2;
const PER_CHECKER: f32 = -1.1;
const PER_ESCAPE: f32 = 0.1;
const FOR_HISTORY: f32 = -0.3;
const FOR_KILLER: f32 = -0.3;
/// For having refuted a search that was shorter by one move, or by two.
const FOR_SHORTER_PROOF: [f32; 2] = [-0.5, -0.25];
const FOR_KNOWN_LOSS: f32 = 1000.0;
/// With fewer moves left, playing every defence to judge it would cost as much as the search.
const PLAYED_FROM_MOVES: u32 = 5;

/// What a position after a defence offers the two sides.
#[derive(Clone, Copy)]
struct Outlook {
    /// The attacker's legal moves.
    replies: u32,
    /// Its moves once it is out of any check.
    mobility: u32,
    /// The squares to which the attacker's king can go.
    escapes: u32,
    /// The defender's units that can check.
    checkers: u32,
}

impl Outlook {
    /// For an attacker that is not in check, and may play what it likes.
    #[inline(always)]
    fn unhindered(mobility: u32, escapes: u32, checkers: u32) -> Self {
        Self { replies: (mobility + escapes).saturating_sub(2), mobility, escapes, checkers }
    }

    fn of<S: SquareSet>(state: &mut State<'_, S>, attacker: Side) -> Self {
        let mut outlook = Self::unhindered(
            state.free_mobility(attacker),
            state.flights(attacker).count(),
            checkers(state, !attacker).count(),
        );
        if !is_foreseeable(state, attacker) || state.in_check(attacker) {
            outlook.replies = state.mobility(attacker);
        }
        outlook
    }

    /// The logarithm of the work of proving that the attacker fails in `moves`, up to a constant.
    #[inline(always)]
    fn work(self, moves: u32) -> f32 {
        let later = log(self.mobility)
            + PER_CHECKER * log(self.checkers)
            + PER_ESCAPE * self.escapes as f32;
        PER_REPLY * log(self.replies) + later * (moves.saturating_sub(2) as f32 / 3.0).min(1.5)
    }
}

/// The binary logarithm of `1 + count`, to a tenth.
#[inline(always)]
fn log(count: u32) -> f32 {
    ((count + 1) as f32).to_bits() as f32 / (1 << 23) as f32 - 127.0
}

/// Whether the attacker's moves can be counted without playing them.
#[inline(always)]
fn is_foreseeable<S: SquareSet>(state: &State<'_, S>, attacker: Side) -> bool {
    state.rules.foresees_flights() && !state.rules.selects(attacker)
}

/// Whether a unit of this kind on `from` can check by its next move.
#[inline(always)]
fn can_check<S: SquareSet>(
    state: &State<'_, S>,
    (side, king): (Side, Sq),
    (kind, from): (Kind, Sq),
    occupied: S,
) -> bool {
    let table = state.rules.table(side, kind);
    let posts = state.rules.posts(side, king)[kind.index()] & table.possible_arrivals(from);
    posts.any() && {
        let (moves, captures) = table.reach(from, occupied);
        let arrivals = posts & ((moves & !occupied) | (captures & state.units(!side)));
        (arrivals & state.rules.promotion_squares(side, kind)).any()
            || arrivals.iter().any(|to| table.attacks(to, king, occupied & !S::of(from)))
    }
}

/// The units of `side` that can check.
#[inline(always)]
fn checkers<S: SquareSet>(state: &State<'_, S>, side: Side) -> S {
    let Some(king) = state.king(!side) else { return S::EMPTY };
    (state.units(side) & !state.royals()).filter(|at| {
        can_check(state, (side, king), (state.unit_on(at).kind(), at), state.occupied())
    })
}

/// The position before a defence, from which the outlook after a quiet one is estimated.
struct Estimator<S> {
    defender: Side,
    /// The attacker's king.
    king: Sq,
    outlook: Outlook,
    /// The units that can check, if enough moves are left for that to matter.
    checkers: Option<S>,
    /// The squares that a move may check by leaving.
    openers: S,
    /// Those that it may check by occupying.
    hurdles: S,
}

impl<S: SquareSet> Estimator<S> {
    fn new(state: &mut State<'_, S>, defender: Side, moves: u32) -> Option<Self> {
        let king = state.king(!defender)?;
        let (mut openers, mut hurdles) = (S::EMPTY, S::EMPTY);
        for from in state.aimed_at(defender, king).iter() {
            let table = state.rules.table(defender, state.unit_on(from).kind());
            for route in table.attack_routes(from, king) {
                let blockers = route.empty & state.occupied();
                if !blockers.several() {
                    openers |= blockers;
                    hurdles |= route.occupied;
                }
            }
        }
        let checkers = (moves > 2).then(|| checkers(state, defender));
        let escapes = if moves > 2 { state.flights(!defender).count() } else { 2 };
        let outlook = Outlook::unhindered(state.free_mobility(!defender), escapes, 0);
        Some(Self { defender, king, outlook, checkers, openers, hurdles })
    }

    /// `None` for a defence that may check.
    #[inline(always)]
    fn after(&self, state: &State<'_, S>, defence: Candidate) -> Option<Outlook> {
        let (Candidate { from, to, power, .. }, side, king) = (defence, self.defender, self.king);
        let occupied = state.occupied() & !S::of(from) | S::of(to);
        let may_check = self.openers.has(from)
            || self.hurdles.has(to)
            || state.rules.posts(side, king)[power.index()].has(to)
                && state.rules.table(side, power).attacks(to, king, occupied);
        (!may_check).then(|| {
            let checkers = self.checkers.map_or(0, |checkers| {
                let prepares = !state.royals().has(from)
                    && can_check(state, (side, king), (power, to), occupied);
                (checkers & !S::of(from)).count() + u32::from(prepares)
            });
            Outlook { checkers, ..self.outlook }
        })
    }
}

impl<S: SquareSet> Search<'_, S> {
    /// Puts first a defence that is known to refute, or else those of least forecast work. The
    /// attacker then has so many `moves`. Only defences that prove illegal leave the list.
    pub(super) fn judge_defences(
        &self,
        state: &mut State<'_, S>,
        battle: &Battle,
        moves: u32,
        list: &mut MoveList,
    ) {
        let (side, ply) = (!battle.attacker, 2 * moves as usize + 1);
        let tag = self.attack_tag(battle, moves);
        let keys: SmallVec<[Option<u128>; 64]> =
            list.iter().map(|&defence| state.key_after(side, defence, tag)).collect();
        self.table.preload(keys.iter().flatten().copied());
        let mut entries: SmallVec<[Option<Known>; 64]> = SmallVec::new();
        for (at, key) in keys.iter().enumerate() {
            let known = key.map(|key| self.known(key));
            if known.is_some_and(|known| known.fails_in >= moves) {
                return list.swap(0, at);
            }
            entries.push(known);
        }
        let is_estimated = moves < PLAYED_FROM_MOVES && is_foreseeable(state, !side);
        let estimator = is_estimated.then(|| Estimator::new(state, side, moves)).flatten();
        let mut judged: SmallVec<[(f32, Candidate); 64]> = SmallVec::new();
        for (at, (&defence, known)) in list.iter().zip(entries).enumerate() {
            let mut seen = known.zip(estimator.as_ref().and_then(|it| it.after(state, defence)));
            if seen.is_none() {
                state.each_outcome(side, defence, |state, _| {
                    let known = known.unwrap_or_else(|| self.known(state.key(tag)));
                    seen = Some((known, Outlook::of(state, !side)));
                    true
                });
            }
            let Some((known, outlook)) = seen else { continue };
            let proof = match moves.saturating_sub(known.fails_in) {
                _ if known.succeeds_in <= moves => FOR_KNOWN_LOSS,
                0 => return list.swap(0, at),
                short @ 1..=2 if moves >= short + 2 => FOR_SHORTER_PROOF[short as usize - 1],
                _ => 0.0,
            };
            let history = self.order.history(ply, defence) as f32 / HISTORY_RANGE as f32;
            let killer = if self.order.is_killer(ply, defence) { FOR_KILLER } else { 0.0 };
            judged.push((outlook.work(moves) + proof + FOR_HISTORY * history + killer, defence));
        }
        judged.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
        list.clear();
        list.extend(judged.iter().map(|(_, defence)| defence));
    }
}
