//! Kobul kings, which take the form of their side's last captured unit.

use std::sync::OnceLock;

use crate::board::IS_A_PLACE;
use crate::declarations::{as_any_kind, declare_changes};
use crate::prelude::*;

const KOBUL: Spelling = ["KobulKings", "KobulKoenige", "RoisKobul"];
const SIDES: [(Spelling, Side); 2] =
    [(["White", "Weiss", "Blancs"], Side::White), (["Black", "Schwarz", "Noirs"], Side::Black)];

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    KOBUL,
    "When a piece is captured, its king turns into a royal piece of that kind. When a pawn is \
     captured, it is a king again.",
    |words| Ok(Condition::new(Kobul { only: words.option(&SIDES) })),
)
.taking("`White` or `Black`: only that side's king changes.", &["", "White", "Black"])];

#[derive(Debug, PartialEq)]
struct Kobul {
    only: Option<Side>,
}

impl Rule for Kobul {
    fn text(&self, language: Language) -> String {
        let name = spelt(&KOBUL, language);
        // Popeye names the side in English, whatever the language.
        self.only.map_or(name.into(), |side| format!("{name} {}", SIDES[side].0[0]))
    }

    fn explanation(&self) -> Option<String> {
        let whose = self.only.map_or("a side".into(), |side| side.to_string());
        Some(format!(
            "When {whose} loses a piece, its king turns into a royal piece of that kind. When it loses a pawn, it is a king again."
        ))
    }

    fn properties(&self) -> Vec<Property> {
        vec![Property::RESTORES_KINGS]
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let (only, king_kind) = (self.only, rules.standard_kind(Standard::King));
        let places = OnceLock::new();
        rules.effect(Stage::Mover, move |state, turn| {
            let victim = turn.victim.filter(|_| only.is_none_or(|only| only == turn.loser()));
            if let Some((victim, square)) = victim.zip(state.king(turn.loser())) {
                let king = state.unit_on(square);
                let is_pawn = state.rules.is_pawn(victim.kind());
                let form = if is_pawn { victim.with_kind(king_kind) } else { victim };
                let mut form = form.with_colour(king.colour()).with(Flag::ROYAL);
                for &flag in places.get_or_init(|| places_of(state.rules)) {
                    form = if king.has(flag) { form.with(flag) } else { form.without(flag) };
                }
                if form != king {
                    state.replace(square, form, Cause::Condition);
                }
            }
            true
        });
        // A king takes its form's attributes too.
        declare_changes(rules, &[Occasion::BystanderOfCapture], |rules, _, unit, _| {
            let flags = rules
                .attributes()
                .filter_map(|it| rules.flag_of(it))
                .filter(|&it| it != Flag::ROYAL);
            let others = flags.flat_map(|flag| [unit.with(flag), unit.without(flag)]);
            Vec::from_iter(others.chain(as_any_kind(rules, unit)).filter(|_| unit.is_royal()))
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_ADDS_EFFECTS | Guarantees::PLAIN_QUIET_MOVES | Guarantees::NO_NEW_ATTACKERS
    }
}

/// The flags that say where a unit stands, and so are no part of its form.
fn places_of<S: SquareSet>(rules: &Rules<S>) -> Vec<Flag> {
    let places = rules.attributes().filter(|it| it.properties().contains(&IS_A_PLACE));
    places.filter_map(|it| rules.flag_of(it)).collect()
}
