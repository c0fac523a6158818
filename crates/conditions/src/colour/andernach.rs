//! Andernach chess and its inverse: a unit changes colour by moving.

use crate::prelude::*;

const ANDERNACH: Spelling = ["AndernachChess", "AndernachSchach", "EchecsAndernach"];
const ANTI_ANDERNACH: Spelling =
    ["AntiAndernachChess", "AntiAndernachSchach", "EchecsAntiAndernach"];
const NEUTRALS_CHANGE: &str = "NeutralsChange";

pub(crate) const KEYWORDS: &[Keyword] = &[
    Keyword::new(ANDERNACH, "A unit that captures changes colour, unless it is royal.", |words| {
        Ok(Condition::new(Andernach {
            on_capture: true,
            neutrals_change: words.our_own(NEUTRALS_CHANGE),
        }))
    })
    .taking(
        "`NeutralsChange`: a neutral unit that captures goes over to the other side.",
        &["", NEUTRALS_CHANGE],
    ),
    Keyword::new(
        ANTI_ANDERNACH,
        "A unit that moves without capturing changes colour, unless it is royal.",
        |_| Ok(Condition::new(Andernach { on_capture: false, neutrals_change: false })),
    ),
];

#[derive(Clone, Copy, Debug, PartialEq)]
struct Andernach {
    on_capture: bool,
    neutrals_change: bool,
}

impl Rule for Andernach {
    fn text(&self, language: Language) -> String {
        let name = spelt(if self.on_capture { &ANDERNACH } else { &ANTI_ANDERNACH }, language);
        if self.neutrals_change { format!("{name} {NEUTRALS_CHANGE}") } else { name.into() }
    }

    fn explanation(&self) -> Option<String> {
        self.neutrals_change.then(|| "A unit that captures changes colour, unless it is royal. A neutral one goes over to the side that did not move it.".into())
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let Self { on_capture, neutrals_change } = *self;
        let changed = move |unit: PackedUnit, side: Side| match unit.colour() {
            _ if unit.is_royal() => unit,
            Colour::Neutral if neutrals_change => unit.with_colour((!side).into()),
            colour => unit.with_colour(colour.opposite()),
        };
        rules.effect(Stage::Mover, move |state, turn| {
            let applies = turn.victim.is_some() == on_capture && !turn.mover.is_royal();
            // Another rule may have changed its colour already.
            if let Some(square) =
                turn.arrival.filter(|&at| applies && state.units(turn.side).has(at))
            {
                let unit = state.unit_on(square);
                if changed(unit, turn.side) != unit {
                    state.replace(square, changed(unit, turn.side), Cause::Condition);
                }
            }
            true
        });
        let occasion = if on_capture { Occasion::Capture } else { Occasion::QuietMove };
        rules.outcomes(occasion, move |_, side, unit, at| vec![(changed(unit, side), S::of(at))]);
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_CHANGES_MOVERS
            | Guarantees::MOVERS_KEEP_KIND
            | Guarantees::NO_NEW_ATTACKERS
            | if self.on_capture {
                Guarantees::PLAIN_QUIET_MOVES
            } else {
                Guarantees::PLAIN_CAPTURES
            }
    }
}
