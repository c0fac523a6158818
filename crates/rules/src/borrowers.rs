//! Friends and Orphans, which move as the units that observe them.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::internal::{Role, variant};
use fairyland_pieces::{Piece, Side};

use crate::engine::{Builder, Guarantees, Kind, Power, PowerStep, Powers, Sight, State};

pub(crate) const GUARANTEES: Guarantees = Guarantees::PLAIN_EFFECTS;

/// A borrower on its first rank moves as a pawn, though a pawn there could not, and it is never
/// captured en passant.
const LENT_PAWN: &str =
    "step(0,1) move | step(1,1) (capture | en-passant) | rank(2) step(0,1) empty again move";

pub(crate) fn install<S: SquareSet>(rules: &mut Builder<S>, pieces: &[Piece]) {
    let kinds: Vec<Kind> =
        pieces.iter().filter(|it| it.borrows()).map(|it| rules.kind(it)).collect();
    let borrowers = move |state: &State<'_, S>, _| {
        kinds.iter().fold(S::EMPTY, |all, &kind| all | state.of_kind(kind))
    };
    let pawns = pieces
        .contains(&Piece::PAWN)
        .then(|| [rules.kind(&Piece::PAWN), rules.kind(&variant(&Piece::PAWN, LENT_PAWN))]);
    let lent = move |kind| pawns.filter(|[pawn, _]| *pawn == kind).map_or(kind, |[_, lent]| lent);
    let is_asked = rules.memory([0]);
    rules.powers_of(PowerStep::Loan, borrowers, move |state, side, square, sight, powers| {
        if state.rules.piece(state.man(square).kind()).borrows() {
            borrow(state, side, square, sight, lent, powers);
        } else if state.recall(is_asked) == 0 {
            // A unit that only moves as a borrower may be a lender too. It borrows nothing while
            // the loans of such a unit are sought, so that search ends.
            state.supposing(is_asked, 1, |state| borrow(state, side, square, sight, lent, powers));
        }
    });
}

fn borrow<S: SquareSet>(
    state: &mut State<'_, S>,
    side: Side,
    square: Sq,
    sight: Sight,
    lent: impl Fn(Kind) -> Kind,
    powers: &mut Powers,
) {
    for borrowed in std::mem::take(powers) {
        let role = state.rules.role(borrowed.kind);
        if !matches!(role, Role::Friend | Role::Orphan) {
            powers.push(borrowed);
            continue;
        }
        for kind in state.rules.kinds().filter(|&kind| !state.rules.piece(kind).borrows()) {
            let unused = state.of_kind(borrowed.kind) & !S::of(square);
            let mut chain = Chain { role, kind, lent: lent(kind), sight, unused };
            let origin = borrowed.origin;
            let mut is_lent = |state: &mut State<'_, S>| match origin == square {
                true => chain.reaches(state, side, square),
                false => {
                    state.relocated(square, origin, |state| chain.reaches(state, side, origin))
                }
            };
            if state.of_kind(kind).any() && is_lent(state) {
                powers.push(Power { kind: chain.lent, ..borrowed });
            }
        }
    }
}

/// The search for a unit of `kind` that lends its power, directly or through other borrowers.
struct Chain<S> {
    role: Role,
    kind: Kind,
    /// How a borrower moves with that power.
    lent: Kind,
    sight: Sight,
    unused: S,
}

impl<S: SquareSet> Chain<S> {
    /// Each link uses up a borrower, and lenders borrow nothing, so the recursion ends.
    fn reaches(&mut self, state: &mut State<'_, S>, side: Side, square: Sq) -> bool {
        let Self { kind, lent, sight, .. } = *self;
        let lender = if self.role == Role::Friend { side } else { !side };
        let borrowers = state.rules.kinds().filter(|&kind| state.rules.piece(kind).borrows());
        let lenders = borrowers.fold(!S::EMPTY, |rest, kind| rest & !state.of_kind(kind));
        let lenders = lenders & (state.of_kind(kind) | state.empowered(lender));
        if state.each_observation(lender, square, lenders, sight, |_, it| it.power == kind) {
            return true;
        }
        let sources = state.rules.table(lender, lent).sources(square);
        (self.unused & state.units(lender) & sources).iter().any(|link| {
            let power = Power::of(lent, link);
            self.unused.has(link)
                && state.each_capture_as(lender, link, power, square, |state, capture| {
                    state.sees(lender, capture, sight)
                })
                && {
                    self.unused ^= S::of(link);
                    self.reaches(state, lender, link)
                }
        })
    }
}
