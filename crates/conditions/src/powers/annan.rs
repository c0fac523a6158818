//! Annan chess: a unit moves as the unit of its own side just behind it. In Nanna chess
//! that one is just in front.

use super::BORROWS_BY_PLACE;
use crate::declarations::declare_any_power;
use crate::prelude::*;
use crate::wording::{TYPE_A, TYPE_B, if_so, phrase};

const ANNAN: Spelling = ["AnnanChess", "Annanschach", "AnnanEchecs"];
/// In French, Popeye spells it as Annan, and so has no word for it.
const NANNA: Spelling = ["NannaChess", "Nannaschach", "NannaEchecs"];
const TYPE_C: Spelling = ["TypeC", "TypC", "TypeC"];
const TYPE_D: Spelling = ["TypeD", "TypD", "TypeD"];

/// Whether a king lends, and whether it borrows.
const TYPES: [(Spelling, [bool; 2]); 4] = [
    (TYPE_A, [true, true]),
    (TYPE_B, [false, true]),
    (TYPE_C, [true, false]),
    (TYPE_D, [false, false]),
];
const OPTIONS: &str =
    "`TypeB`: a king lends no power. `TypeC`: a king borrows none. `TypeD`: both.";
const EXAMPLES: &[&str] = &["", "TypeB", "TypeC", "TypeD"];
const RULES: [&str; 2] = [
    "A unit that stands just in front of another of its own side moves only as that one.",
    "A unit that stands just behind another of its own side moves only as that one.",
];

pub(crate) const KEYWORDS: &[Keyword] =
    &[Keyword::new(ANNAN, RULES[0], |words| Annan::read(false, words)).taking(OPTIONS, EXAMPLES)];

pub(crate) const NANNA_KEYWORDS: &[Keyword] =
    &[Keyword::new(NANNA, RULES[1], |words| Annan::read(true, words)).taking(OPTIONS, EXAMPLES)];

#[derive(Clone, Copy, Debug, PartialEq)]
struct Annan {
    is_nanna: bool,
    king_lends: bool,
    king_borrows: bool,
}

impl Annan {
    fn read(is_nanna: bool, words: &mut Words<'_>) -> Result<Condition, Fault> {
        let [king_lends, king_borrows] = words.option(&TYPES).unwrap_or(TYPES[0].1);
        Ok(Condition::new(Self { is_nanna, king_lends, king_borrows }))
    }
}

impl Rule for Annan {
    fn text(&self, language: Language) -> String {
        let types = TYPES.map(|(word, it)| (word, it == [self.king_lends, self.king_borrows]));
        phrase(if self.is_nanna { &NANNA } else { &ANNAN }, &types[1..], language)
    }

    fn explanation(&self) -> Option<String> {
        Some(format!(
            "{}{}{}",
            RULES[usize::from(self.is_nanna)],
            if_so(!self.king_lends, " A king lends no power."),
            if_so(!self.king_borrows, " A king borrows no power.")
        ))
    }

    fn properties(&self) -> Vec<Property> {
        vec![BORROWS_BY_PLACE]
    }

    fn conflicts(&self) -> Vec<Property> {
        self.is_nanna.then_some(BORROWS_BY_PLACE).into_iter().collect()
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let Self { is_nanna, king_lends, king_borrows } = *self;
        let files = Files::new(rules.setup.board.size(), is_nanna);
        let borrowers = move |state: &State<'_, S>, side, _| {
            let able =
                |king_too| state.units(side) & if king_too { !S::EMPTY } else { !state.royals() };
            S::from_squares(able(king_lends).iter().filter_map(|at| files.ahead(side, at)))
                & able(king_borrows)
        };
        rules.powers(PowerStep::Kind, borrowers, move |state, side, square, _, powers| {
            if let Some(behind) = files.ahead(!side, square) {
                powers.iter_mut().for_each(|power| power.kind = state.unit_on(behind).kind());
            }
        });
        rules.lender(move |side, square| files.ahead(!side, square));
        rules.checkers(move |state, side, king, checkers| {
            files.add_checkers(state, side, king, checkers)
        });
        declare_any_power(rules, move |unit| king_borrows || !unit.is_royal());
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_LENDS
            | Guarantees::NO_VETOES
            | Guarantees::POWERS_BY_PLACE
            | Guarantees::FREE_ROYAL_MOVES
    }
}

/// Who stands in front of whom.
#[derive(Clone, Copy)]
struct Files {
    width: Sq,
    last: Sq,
    /// Whether "ahead" is towards home.
    is_reversed: bool,
}

impl Files {
    fn new(size: Size, is_reversed: bool) -> Self {
        Self { width: size.width(), last: (size.area() - 1) as Sq, is_reversed }
    }

    #[inline]
    fn ahead(self, side: Side, square: Sq) -> Option<Sq> {
        match if self.is_reversed { !side } else { side } {
            Side::White => square.checked_add(self.width).filter(|&ahead| ahead <= self.last),
            Side::Black => square.checked_sub(self.width),
        }
    }

    /// A check with a borrowed power needs two units, and the move may bring either or neither.
    fn add_checkers<S: SquareSet>(
        self,
        state: &State<'_, S>,
        side: Side,
        king: Sq,
        checkers: &mut Checkers<S>,
    ) {
        checkers.add_by_tables(state, side, king);
        let (rules, units) = (state.rules, state.units(side));
        for unit in units.iter() {
            let table = rules.table(side, state.unit_on(unit).kind());
            let sources = table.sources(king);
            if let Some(front) = self.ahead(side, unit).filter(|&front| sources.has(front)) {
                checkers.add(!S::of(unit), S::of(front));
                for route in table.attack_routes(front, king).iter().filter(|_| units.has(front)) {
                    checkers.add_opening(front, route, state.occupied());
                }
            }
            let behind = (sources & units).iter().filter_map(|front| self.ahead(!side, front));
            checkers.add(S::of(unit), S::from_squares(behind));
        }
    }
}
