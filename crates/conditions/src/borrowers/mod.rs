//! Friends and Orphans, which move as the units that observe them.

mod checkers;

use crate::prelude::*;

/// A borrower on its first rank moves as a pawn, though a pawn there could not, and it is never
/// captured en passant.
const LENT_PAWN: &str =
    "step(0,1) move | step(1,1) (capture | en-passant) | rank(2) step(0,1) empty again move";

#[derive(Debug, PartialEq)]
pub(crate) struct Borrowers;

impl Rule for Borrowers {
    fn text(&self, _: Language) -> String {
        "Friends and Orphans".into()
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        install(rules);
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_LENDS | Guarantees::NO_VETOES
    }
}

fn install<S: SquareSet>(rules: &mut Builder<S>) {
    let (pieces, id) = (rules.pieces().to_vec(), rules.rule_id());
    let kinds: Vec<Kind> =
        pieces.iter().filter(|it| it.borrows()).map(|it| rules.kind(it)).collect();
    let pawns = pieces
        .contains(&Piece::PAWN)
        .then(|| [rules.kind(&Piece::PAWN), rules.variant_kind(&Piece::PAWN, LENT_PAWN)]);
    let lent = |kind| pawns.filter(|[pawn, _]| *pawn == kind).map_or(kind, |[_, lent]| lent);
    let lenders: Vec<Kind> =
        pieces.iter().filter(|it| !it.borrows()).map(|it| rules.kind(it)).collect();
    let may_mark = pieces.iter().any(|it| !it.borrows() && rules.place_of(it).is_none());
    let loans_to = |&borrower: &Kind| {
        lenders.iter().map(move |&kind| Loan { id, borrower, kind, lent: lent(kind), may_mark })
    };
    let loans: Vec<Loan> = kinds.iter().flat_map(loans_to).collect();

    rules.may_take(|state, _, capture| {
        capture.form != Form::EnPassant
            || state.rules.role(state.unit_on(capture.from).kind()) != Role::Orphan
    });
    // The model lets whatever may move as a borrower move as any kind.
    rules.possible_powers(|_, _| Vec::new());
    let all_loans = loans.clone();
    rules.checkers(move |state, side, king, checkers| {
        checkers.add_by_tables(state, side, king);
        for loan in all_loans.iter().filter(|loan| state.of_kind(loan.kind).any()) {
            loan.add_checkers(state, side, king, checkers);
        }
    });
    let borrowers = move |state: &State<'_, S>, _, _| {
        kinds.iter().fold(S::EMPTY, |all, &kind| all | state.of_kind(kind))
    };
    let is_asked = rules.memory([0]);
    rules.powers(PowerStep::Loan, borrowers, move |state, side, square, query, powers| {
        if state.rules.borrows(state.unit_on(square).kind()) {
            borrow(state, side, square, query, &loans, powers);
        } else if !state.rules.others_preserve(id, Guarantees::OWN_POWERS)
            && state.recall(is_asked) == 0
        {
            // A unit that only moves as a borrower may be a lender too. It borrows nothing while
            // the loans of such a unit are sought, so that search ends.
            state
                .supposing(is_asked, 1, |state| borrow(state, side, square, query, &loans, powers));
        }
    });
}

/// The power of one kind, as a kind of borrower gets it.
#[derive(Clone, Copy)]
struct Loan {
    id: RuleId,
    borrower: Kind,
    kind: Kind,
    /// How a borrower moves with that power.
    lent: Kind,
    /// Whether some loan might let a borrower be captured en passant.
    may_mark: bool,
}

impl Loan {
    /// The side whose units lend to a borrower of `side`.
    #[inline]
    fn lender<S: SquareSet>(self, rules: &Rules<S>, side: Side) -> Side {
        if rules.role(self.borrower) == Role::Friend { side } else { !side }
    }
}

fn borrow<S: SquareSet>(
    state: &mut State<'_, S>,
    side: Side,
    square: Sq,
    PowerQuery { sight, target, .. }: PowerQuery,
    loans: &[Loan],
    powers: &mut Powers,
) {
    for borrowed in std::mem::take(powers) {
        if !state.rules.borrows(borrowed.kind) {
            powers.push(borrowed);
            continue;
        }
        let (origin, obstacles) = (borrowed.origin, state.obstacles(square));
        for &loan in loans.iter().filter(|loan| loan.borrower == borrowed.kind) {
            let (table, others) =
                (state.rules.table(side, loan.lent), state.occupied() & !S::of(square));
            if state.of_kind(loan.kind).none()
                || target.is_some_and(|target| !table.attacks(origin, target, obstacles))
            {
                continue;
            }
            // A friend needs only a guard, which a unit gives even if it may not move.
            let is_friend = state.rules.role(loan.borrower) == Role::Friend;
            let sight = if is_friend { sight.min(Sight::Active) } else { sight };
            let mut chain = Chain { loan, sight, unused: state.of_kind(loan.borrower) & others };
            let is_lent = if origin == square {
                chain.reaches(state, side, square)
            } else {
                state.relocated(square, origin, |state| chain.reaches(state, side, origin))
            };
            if is_lent {
                powers.push(Power { kind: loan.lent, ..borrowed });
            }
        }
    }
}

/// The search for a unit that makes a loan, directly or through other borrowers.
struct Chain<S> {
    loan: Loan,
    sight: Sight,
    unused: S,
}

impl<S: SquareSet> Chain<S> {
    /// Each link uses up a borrower, and lenders borrow nothing, so the recursion ends.
    fn reaches(&mut self, state: &mut State<'_, S>, side: Side, square: Sq) -> bool {
        let (Loan { kind, lent, .. }, sight) = (self.loan, self.sight);
        let lender = self.loan.lender(state.rules, side);
        let lenders = self.lenders(state, lender, square);
        if lenders.any()
            && state.each_observation(lender, square, lenders, sight, |_, it| it.power == kind)
        {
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

    /// At least those units of `side` that lend to a borrower on `square` without a link.
    #[inline]
    fn lenders(&self, state: &State<'_, S>, side: Side, square: Sq) -> S {
        let (rules, alike) = (state.rules, state.of_kind(self.loan.kind) & state.units(side));
        if !rules.others_preserve(self.loan.id, Guarantees::OWN_POWERS) {
            alike | state.empowered(side).filter(|at| !rules.borrows(state.unit_on(at).kind()))
        } else if state.passed_by(square).any() {
            alike
        } else {
            let table = rules.table(side, self.loan.kind);
            (alike & table.sources(square)).filter(|at| table.attacks(at, square, state.occupied()))
        }
    }
}
