//! Bicaptures: a unit may capture those of its own side.

use crate::prelude::*;

const BICAPTURES: Spelling = ["Bicaptures"; 3];

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    BICAPTURES,
    "A unit may also capture any of its own side but the king.",
    |_| Ok(Condition::new(Bicaptures)),
)];

#[derive(Debug, PartialEq)]
struct Bicaptures;

impl Rule for Bicaptures {
    fn text(&self, language: Language) -> String {
        spelt(&BICAPTURES, language).into()
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        rules.extra_moves(|state, side, from, list| {
            let own = state.units(side) & !(state.neutrals() | state.royals() | S::of(from));
            for power in state.powers(side, from).into_iter().filter(|power| power.captures) {
                let table = state.rules.table(side, power.kind);
                for victim in (own & table.victims(power.origin, state.obstacles(from))).iter() {
                    state.each_capture_as(side, from, power, victim, |_, capture| {
                        list.push(capture);
                        false
                    });
                }
            }
        });
        if !rules.has(Property::RETURNS_VICTIMS) {
            rules.possible_removals();
        }
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ORTHODOX_CHECKS
            | Guarantees::ORTHODOX_ENDINGS
            | Guarantees::PLAIN_QUIET_MOVES
            | Guarantees::LOCAL_CAPTURES
            | Guarantees::MOVERS_KEEP_KIND
            | Guarantees::NO_LOST_MOVES
            | Guarantees::NO_SWAPS
            | Guarantees::ORTHODOX_CASTLING
            | Guarantees::OWN_POWERS
            | Guarantees::NO_VETOES
    }
}
