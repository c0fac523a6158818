//! Units that move as the one on a partner square: beside them, or opposite on the board.

use super::BORROWS_BY_PLACE;
use crate::declarations::declare_any_power;
use crate::prelude::*;

/// Where the unit stands whose power is taken.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Partner {
    Ahead,
    Behind,
    Beside,
    Opposite,
}

const NAMES: [Spelling; 4] = [
    ["FaceToFace", "AngesichtZuAngesicht", "FaceAFace"],
    ["BackToBack", "RueckenAnRuecken", "DosADos"],
    ["CheekToCheek", "WangeAnWange", "JoueAJoue"],
    ["PointReflection", "Punktspiegelung", "ReflexionCentrale"],
];

pub(crate) const KEYWORDS: &[Keyword] = &[
    Keyword::new(
        NAMES[0],
        "A unit that stands just behind an enemy moves and checks only as that one.",
        |_| Ok(Condition::new(Partner::Ahead)),
    ),
    Keyword::new(
        NAMES[1],
        "A unit that stands just in front of an enemy moves and checks only as that one.",
        |_| Ok(Condition::new(Partner::Behind)),
    ),
    Keyword::new(
        NAMES[2],
        "A unit that has enemies just beside it on its rank moves and checks only as those.",
        |_| Ok(Condition::new(Partner::Beside)),
    ),
];

pub(crate) const REFLECTION_KEYWORDS: &[Keyword] = &[Keyword::new(
    NAMES[3],
    "Two units of any colour that stand opposite each other through the centre of the board move \
     only as each other. A king and a rook castle only while they move as themselves.",
    |_| Ok(Condition::new(Partner::Opposite)),
)];

impl Partner {
    /// By square: the squares on which a unit of `side` finds its partners.
    fn squares<S: SquareSet>(self, board: &Board, side: Side) -> Vec<S> {
        let (size, forward) = (board.size(), if side == Side::White { 1 } else { -1 });
        let partners = |at: Square| {
            let step = |files, ranks| board.step(at, Offset::new(files, ranks));
            let opposite = Square::new(size.width() - 1 - at.file(), size.height() - 1 - at.rank());
            let squares = match self {
                Self::Ahead => [step(0, forward), None],
                Self::Behind => [step(0, -forward), None],
                Self::Beside => [step(-1, 0), step(1, 0)],
                Self::Opposite => [Some(opposite), None],
            };
            let others = squares.into_iter().flatten().filter(|&other| other != at);
            S::from_squares(others.map(|other| size.index(other) as Sq))
        };
        (0..size.area()).map(|index| partners(size.square(index))).collect()
    }
}

impl Rule for Partner {
    fn text(&self, language: Language) -> String {
        spelt(&NAMES[*self as usize], language).into()
    }

    fn properties(&self) -> Vec<Property> {
        vec![BORROWS_BY_PLACE]
    }

    fn conflicts(&self) -> Vec<Property> {
        self.properties()
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let partners = Side::BOTH.map(|side| self.squares(&rules.setup.board, side));
        let loans = std::sync::Arc::new(Loans { partners, is_from_any: *self == Self::Opposite });
        let [first, second, third] = [(); 3].map(|()| loans.clone());
        rules.powers(
            PowerStep::Kind,
            move |state, side, _| first.borrowers(state, side),
            move |state, side, square, PowerQuery { sight, .. }, powers| {
                // Beside an enemy, a unit paralyses, guards and sets free by its own moves.
                if sight < Sight::Capture && !second.is_from_any {
                    return;
                }
                let lenders = second.partners(side, square) & second.lenders(state, side);
                for own in std::mem::take(powers) {
                    powers.extend(
                        lenders.iter().map(|at| Power { kind: state.unit_on(at).kind(), ..own }),
                    );
                }
            },
        );
        rules.checkers(move |state, side, king, checkers| {
            third.add_checkers(state, side, king, checkers)
        });
        if loans.is_from_any {
            rules.permits(move |state, side, it| {
                it.form != Form::Castling || {
                    let alike = state.of_kind(state.unit_on(it.extra[0]).kind());
                    (loans.partners(side, it.extra[0]) & state.occupied() & !alike).none()
                }
            });
        }
        declare_any_power(rules, |_| true);
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_LENDS | Guarantees::NO_VETOES
    }
}

struct Loans<S> {
    /// By side and square. The other side's table is the same relation the other way round.
    partners: [Vec<S>; 2],
    /// Whether a side's own units lend too.
    is_from_any: bool,
}

impl<S: SquareSet> Loans<S> {
    #[inline]
    fn partners(&self, side: Side, square: Sq) -> S {
        self.partners[side][usize::from(square)]
    }

    #[inline]
    fn lenders(&self, state: &State<'_, S>, side: Side) -> S {
        if self.is_from_any { state.occupied() } else { state.units(!side) }
    }

    #[inline]
    fn borrowers(&self, state: &State<'_, S>, side: Side) -> S {
        let lenders = self.lenders(state, side);
        state.units(side).filter(|square| (self.partners(side, square) & lenders).any())
    }

    /// A check with a borrowed power needs two units, and the move may bring either or neither.
    fn add_checkers(&self, state: &State<'_, S>, side: Side, king: Sq, checkers: &mut Checkers<S>) {
        checkers.add_by_tables(state, side, king);
        let units = state.units(side);
        for lender in self.lenders(state, side).iter() {
            let table = state.rules.table(side, state.unit_on(lender).kind());
            let sources = table.sources(king);
            let posts = self.partners(!side, lender) & sources;
            checkers.add(!S::of(lender), posts);
            for post in (posts & units).iter() {
                for route in table.attack_routes(post, king) {
                    checkers.add_opening(post, route, state.occupied());
                }
            }
            if units.has(lender) {
                let beside = (sources & units).iter().map(|post| self.partners(side, post));
                checkers.add(S::of(lender), beside.fold(S::EMPTY, |all, more| all | more));
            }
        }
    }
}
