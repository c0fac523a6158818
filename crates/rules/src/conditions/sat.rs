//! SAT: a side is in check if its king has a flight.

use super::prelude::*;

const SAT: Spelling = ["SAT"; 3];
const MOST_FLIGHTS: u32 = 39;

pub(super) const KEYWORDS: &[Keyword] = &[Keyword::new(
    SAT,
    "A side is in check if its king has a move that would be legal without this condition.",
    |words| {
        let white = words.number();
        let flights = [white, white.and_then(|_| words.number()).or(white)];
        if flights.iter().flatten().any(|count| !(1..=MOST_FLIGHTS).contains(count)) {
            return Err(words.fault(format!("a check takes 1 to {MOST_FLIGHTS} flights")));
        }
        Ok(Condition::new(Sat { flights: white.map(|_| flights.map(|count| count.unwrap_or(1))) }))
    },
)
.taking(
    "How many such moves make a check: one number, or White's and then Black's.",
    &["", "2 1"],
)];

#[derive(Debug, PartialEq)]
struct Sat {
    flights: Option<[u32; 2]>,
}

impl Recipe for Sat {
    fn text(&self, language: Language) -> String {
        let name = spelt(&SAT, language);
        match self.flights {
            None => name.into(),
            Some([white, black]) if white == black => format!("{name} {}", roman(white)),
            Some([white, black]) => format!("{name} {}/{}", roman(white), roman(black)),
        }
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let needed = self.flights.unwrap_or([1; 2]);
        rules.in_check(move |state, side, _| has_flights(state, side, needed[side] as usize));
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ALL
            .except(Guarantees::CHECKS_NEED_ATTACKS)
            .except(Guarantees::ATTACKS_ARE_CHECKS)
    }
}

/// As in Popeye, flights are the moves of the king's own kind, whatever other conditions add or
/// forbid. The trials ask only the layers above `in_check`, so they end.
fn has_flights<S: SquareSet>(state: &mut State<'_, S>, side: Side, needed: usize) -> bool {
    let Some(king) = state.king(side) else { return false };
    state.with_list(|state, steps| {
        state.add_moves_as(side, king, Power::of(state.man(king).kind(), king), steps);
        steps.retain(|step| !(step.captures() && state.man(step.victim).is_royal()));
        let flights = steps.iter().filter(|&&step| {
            state.trial(side, step, &mut |state, _| !state.is_king_attacked(side))
        });
        flights.take(needed).count() == needed
    })
}

fn roman(number: u32) -> String {
    const UNITS: [&str; 10] = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
    "X".repeat(number as usize / 10) + UNITS[number as usize % 10]
}
