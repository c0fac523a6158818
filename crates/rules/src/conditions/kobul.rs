//! Kobul kings, which take the form of their side's last captured unit.

use super::prelude::*;

const KOBUL: Spelling = ["KobulKings", "KobulKoenige", "RoisKobul"];
const SIDES: [(Spelling, Side); 2] =
    [(["White", "Weiss", "Blancs"], Side::White), (["Black", "Schwarz", "Noirs"], Side::Black)];

pub(super) const KEYWORDS: &[Keyword] = &[Keyword::new(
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

impl Recipe for Kobul {
    fn text(&self, language: Language) -> String {
        let name = spelt(&KOBUL, language);
        // Popeye names the side in English, whatever the language.
        self.only.map_or(name.into(), |side| format!("{name} {}", SIDES[side].0[0]))
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let (only, king_kind) = (self.only, rules.standard_kind(Standard::King));
        rules.effect(Stage::Royals, move |state, turn| {
            let victim = turn.victim.filter(|_| only != Some(turn.side));
            if let Some((victim, square)) = victim.zip(state.king(!turn.side)) {
                let king = state.man(square);
                let is_pawn = state.rules.is_pawn(victim.kind());
                let form = if is_pawn { victim.with_kind(king_kind) } else { victim };
                let form = form.with_colour(king.colour()).with(Attribute::Royal);
                if form != king {
                    state.replace(square, form, Cause::Condition);
                }
            }
            true
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ALL.except(Guarantees::PLAIN_CAPTURES).and(Guarantees::NO_NEW_ATTACKERS)
    }
}
