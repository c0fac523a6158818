//! Annan chess: a unit moves as the unit of its own side just behind it.

use fairyland_grid::Offset;

use super::prelude::*;
use super::wording::{TYPE_A, TYPE_B, phrase};

const ANNAN: Spelling = ["AnnanChess", "Annanschach", "AnnanEchecs"];
const TYPE_C: Spelling = ["TypeC", "TypC", "TypeC"];
const TYPE_D: Spelling = ["TypeD", "TypD", "TypeD"];

const TYPES: [(Spelling, Annan); 4] = [
    (TYPE_A, Annan { king_lends: true, king_borrows: true }),
    (TYPE_B, Annan { king_lends: false, king_borrows: true }),
    (TYPE_C, Annan { king_lends: true, king_borrows: false }),
    (TYPE_D, Annan { king_lends: false, king_borrows: false }),
];

pub(super) const KEYWORDS: &[Keyword] = &[Keyword::new(
    ANNAN,
    "A unit that stands just in front of another of its own side moves only as that one.",
    |words| Ok(Condition::new(words.option(&TYPES).unwrap_or(TYPES[0].1))),
)
.taking(
    "`TypeB`: a king lends no power. `TypeC`: a king borrows none. `TypeD`: both.",
    &["", "TypeB", "TypeC", "TypeD"],
)];

#[derive(Clone, Copy, Debug, PartialEq)]
struct Annan {
    king_lends: bool,
    king_borrows: bool,
}

impl Recipe for Annan {
    fn text(&self, language: Language) -> String {
        phrase(&ANNAN, &TYPES.map(|(word, it)| (word, it == *self))[1..], language)
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let Self { king_lends, king_borrows } = *self;
        let forward = |side| Offset::new(0, if side == Side::White { 1 } else { -1 });
        let borrowers = move |state: &State<'_, S>, side| {
            let able =
                |king_too| state.units(side) & if king_too { !S::EMPTY } else { !state.royals() };
            let lenders = able(king_lends).iter();
            S::from_squares(lenders.filter_map(|at| state.rules.step(at, forward(side))))
                & able(king_borrows)
        };
        rules.powers_of(PowerStep::Kind, borrowers, move |state, side, square, _, powers| {
            if let Some(behind) = state.rules.step(square, -forward(side)) {
                powers.iter_mut().for_each(|power| power.kind = state.man(behind).kind());
            }
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::PLAIN_EFFECTS.and(Guarantees::ORTHODOX_ENDINGS)
    }
}
