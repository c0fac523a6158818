//! Bolero: an officer moves, or else captures, as the piece that starts the game on its file.

use crate::prelude::*;
use crate::wording::{REX_INCLUSIVE, phrase};

const NAMES: [Spelling; 2] = [["Bolero"; 3], ["BoleroInverse", "BoleroInvers", "BoleroInverse"]];
const OPTIONS: &str = "`RexInclusive`: kings do so too.";

pub(crate) const KEYWORDS: &[Keyword] = &[
    Keyword::new(
        NAMES[0],
        "A unit other than a king or a pawn captures as usual, but otherwise moves as the orthodox \
         piece that starts the game on its file.",
        |words| {
            Ok(Condition::new(Bolero {
                is_inverse: false,
                includes_kings: words.flag(&REX_INCLUSIVE),
            }))
        },
    )
    .taking(OPTIONS, &["", "RexInclusive"]),
    Keyword::new(
        NAMES[1],
        "A unit other than a king or a pawn captures and checks as the orthodox piece that starts \
         the game on its file, and otherwise moves as usual.",
        |words| {
            Ok(Condition::new(Bolero {
                is_inverse: true,
                includes_kings: words.flag(&REX_INCLUSIVE),
            }))
        },
    )
    .taking(OPTIONS, &["", "RexInclusive"]),
];

#[derive(Debug, PartialEq)]
struct Bolero {
    is_inverse: bool,
    includes_kings: bool,
}

impl Rule for Bolero {
    fn text(&self, language: Language) -> String {
        phrase(
            &NAMES[usize::from(self.is_inverse)],
            &[(REX_INCLUSIVE, self.includes_kings)],
            language,
        )
    }

    fn explanation(&self) -> Option<String> {
        let what = if self.is_inverse { "captures and checks" } else { "moves without capturing" };
        self.includes_kings.then(|| format!(
            "A unit other than a pawn, even a king, {what} only as the orthodox piece that starts the game on its file."
        ))
    }

    fn properties(&self) -> Vec<Property> {
        Vec::from_iter(self.is_inverse.then_some(Property::KEEPS_KINDS))
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let Self { is_inverse, includes_kings } = *self;
        rules.require_chessboard(NAMES[usize::from(is_inverse)][0])?;
        let [rook, knight, bishop, queen, king] =
            [Piece::ROOK, Piece::KNIGHT, Piece::BISHOP, Piece::QUEEN, Piece::KING]
                .map(|it| rules.kind(&it));
        let by_file = [rook, knight, bishop, queen, king, bishop, knight, rook];
        let officers = move |state: &State<'_, S>, side, target: Option<Sq>| {
            if target.is_some() && !is_inverse {
                return S::EMPTY;
            }
            let exempt = if includes_kings { S::EMPTY } else { state.royals() };
            (state.units(side) & !exempt)
                .filter(|at| !state.rules.is_pawn(state.unit_on(at).kind()))
        };
        rules.powers(PowerStep::Kind, officers, move |state, _, square, _, powers| {
            let kind = by_file[usize::from(state.rules.square(square).file())];
            for own in std::mem::take(powers) {
                let moving = own.moves.then_some(Power { captures: false, ..own });
                let capturing = own.captures.then_some(Power { moves: false, ..own });
                let (kept, changed) =
                    if is_inverse { (moving, capturing) } else { (capturing, moving) };
                powers.extend(kept.into_iter().chain(changed.map(|it| Power { kind, ..it })));
            }
        });
        rules.possible_powers(move |rules, unit| {
            let is_exempt = rules.is_pawn(unit.kind()) || unit.is_royal() && !includes_kings;
            by_file.into_iter().filter(|_| !is_exempt).collect()
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_LENDS
            | Guarantees::NO_VETOES
            | Guarantees::POWERS_BY_PLACE
            | Guarantees::FREE_ROYAL_MOVES
            | match self.is_inverse {
                true => Guarantees::FREE_QUIET_MOVES,
                false => Guarantees::ORTHODOX_CHECKS | Guarantees::NO_NEW_VICTIMS,
            }
    }
}
