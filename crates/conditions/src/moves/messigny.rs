//! Messigny chess: like units of opposite colours may change places.

use crate::prelude::*;
use crate::wording::{REX_EXCLUSIVE, REX_INCLUSIVE, phrase};

const MESSIGNY: Spelling = ["MessignyChess", "MessignySchach", "EchecsMessigny"];

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    MESSIGNY,
    "Instead of moving, a unit may change places with an enemy of its own kind, unless either \
     did so in the move before. A swap is no journey: it changes no unit's kind or colour, except on \
     a magic square, and Disparate ignores it.",
    |words| {
        let option = words.option(&[(REX_EXCLUSIVE, true), (REX_INCLUSIVE, false)]);
        Ok(Condition::new(Messigny { rex_exclusive: option == Some(true) }))
    },
)
.taking("`RexExclusive`: kings do not change places.", &["", "RexExclusive"])];

#[derive(Debug, PartialEq)]
struct Messigny {
    rex_exclusive: bool,
}

impl Rule for Messigny {
    fn text(&self, language: Language) -> String {
        phrase(&MESSIGNY, &[(REX_EXCLUSIVE, self.rex_exclusive)], language)
    }

    fn merged(&self, later: &Self) -> Option<Self> {
        Some(Self { rex_exclusive: self.rex_exclusive || later.rex_exclusive })
    }

    fn explanation(&self) -> Option<String> {
        let kings =
            if self.rex_exclusive { "Kings are exempt." } else { "That holds for kings too." };
        Some(format!(
            "Instead of moving, a unit may change places with an enemy of its own kind, unless either did so in the move before. {kings}"
        ))
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let (rex_exclusive, swapped) = (self.rex_exclusive, rules.memory([0]));
        rules.extra_moves(move |state, side, square, list| {
            let exempt = if rex_exclusive { state.royals() } else { S::EMPTY };
            let barred = state.recall_squares(swapped) | exempt;
            if barred.has(square) {
                return;
            }
            let partners = state.units(!side) & !barred & !S::of(square);
            let own = Power::of(state.unit_on(square).kind(), square);
            let borrows = state.rules.borrows(own.kind);
            let powers =
                if borrows { Powers::from_iter([own]) } else { state.powers(side, square) };
            for Power { kind, .. } in powers {
                let alike = (partners & state.of_kind(kind)).iter();
                list.extend(alike.map(|to| Candidate::new(Form::Swap, kind, square, to)));
            }
        });
        rules.effect(Stage::Last, move |state, turn| {
            let Candidate { origin, to, form, .. } = turn.candidate;
            let squares = if form == Form::Swap { S::from_squares([origin, to]) } else { S::EMPTY };
            state.remember_squares(swapped, squares);
            true
        });
        // In a series the move before is the side's own, and its swap still binds.
        rules.on_skip(move |state, _, reason| {
            if reason == Skip::Threat {
                state.remember(swapped, 0);
            }
        });
        // Where like units differ only in colour, a swap is as good as two changes of colour.
        let id = rules.rule_id();
        let is_plain =
            |unit: &Unit| unit.colour != Colour::Neutral && unit.attributes().next().is_none();
        let are_alike = rules.units().all(is_plain);
        rules.outcomes(Occasion::Bystander, move |rules, _, unit, at| {
            let needed = Guarantees::PLAIN_EFFECTS | Guarantees::OWN_POWERS;
            if are_alike && rules.others_preserve(id, needed) {
                vec![(unit.with_colour(unit.colour().opposite()), S::of(at))]
            } else {
                vec![(unit, rules.squares)]
            }
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ORTHODOX_CHECKS
            | Guarantees::ORTHODOX_ENDINGS
            | Guarantees::PLAIN_EFFECTS
            | Guarantees::NO_LOST_MOVES
            | Guarantees::NO_NEW_VICTIMS
            | Guarantees::OWN_POWERS
    }
}
