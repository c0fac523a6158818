//! Plus chess: a unit in the centre captures from any of its four squares.

use crate::prelude::*;

const PLUS: Spelling = ["PlusChess", "PlusSchach", "EchecsPlus"];

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    PLUS,
    "A unit on one of the four central squares may also capture and check from any other of them \
     that is empty.",
    |_| Ok(Condition::new(Plus)),
)];

#[derive(Debug, PartialEq)]
struct Plus;

impl Rule for Plus {
    fn text(&self, language: Language) -> String {
        spelt(&PLUS, language).into()
    }

    fn properties(&self) -> Vec<Property> {
        vec![Property::OBSERVES_AT_ORIGIN]
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let size = rules.setup.board.size();
        if size.width() % 2 == 1 || size.height() % 2 == 1 {
            rules.require_chessboard(PLUS[0])?;
        }
        let is_middle = |at: u8, length: u8| at == length / 2 || at + 1 == length / 2;
        let centre = size
            .squares()
            .filter(|at| is_middle(at.file(), size.width()) && is_middle(at.rank(), size.height()));
        let centre = S::from_squares(centre.map(|at| size.index(at) as Sq));
        rules.powers(
            PowerStep::Origin,
            move |_, _, _| centre,
            move |state, _, square, _, powers| {
                for at in 0..powers.len() {
                    let own = powers[at];
                    let origins = if own.captures && own.origin == square {
                        centre & state.vacant()
                    } else {
                        S::EMPTY
                    };
                    powers.extend(origins.iter().map(|origin| Power {
                        origin,
                        moves: false,
                        ..own
                    }));
                }
            },
        );
        rules.possible_moves(move |rules, journey, side, unit, from| match journey {
            Journey::Capture if centre.has(from) => {
                rules.table_arrivals(journey, side, unit, centre)
            }
            _ => S::EMPTY,
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_LENDS
            | Guarantees::ATTACKS_ARE_CHECKS
            | Guarantees::NO_LOST_MOVES
            | Guarantees::NO_VETOES
            | Guarantees::POWERS_BY_PLACE
    }
}
