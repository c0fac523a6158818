//! Madrasi: like units that attack each other are paralysed.

use crate::prelude::*;
use crate::wording::{REX_INCLUSIVE, phrase};

const MADRASI: Spelling = ["Madrasi"; 3];

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    MADRASI,
    "A unit attacked by an enemy of its own kind can neither move nor check. Kings are exempt. \
     An attack en passant counts until the next move is played, in a series too.",
    |words| Ok(Condition::new(Madrasi { rex_inclusive: words.flag(&REX_INCLUSIVE) })),
)
.taking("`RexInclusive`: kings paralyse each other too.", &["", "RexInclusive"])];

/// Whether an enemy that moves as its own kind attacks the unit of `side` on `square`.
#[inline]
pub(super) fn is_paralysed<S: SquareSet>(state: &mut State<'_, S>, side: Side, square: Sq) -> bool {
    is_attacked_as(state, side, square, state.unit_on(square).kind())
}

/// Whether an enemy that moves as `kind` attacks the unit of `side` on `square`.
#[inline]
pub(super) fn is_attacked_as<S: SquareSet>(
    state: &mut State<'_, S>,
    side: Side,
    square: Sq,
    kind: Kind,
) -> bool {
    let table = state.rules.table(!side, kind);
    let mut alike = state.of_kind(kind) & state.units(!side);
    if !state.rules.allows_shortcuts() {
        alike = !S::EMPTY;
    } else if state.passed_by(square).none() {
        alike = (alike & table.sources(square))
            .filter(|from| table.attacks(from, square, state.obstacles(from)));
        if state.rules.observes_by_tables(Sight::Geometry) {
            return alike.any();
        }
    }
    let suspects = alike | state.empowered(!side);
    suspects.any()
        && state.each_observation(!side, square, suspects, Sight::Geometry, |state, attack| {
            state.acting_kind(attack) == kind
        })
}

#[derive(Debug, PartialEq)]
struct Madrasi {
    rex_inclusive: bool,
}

impl Rule for Madrasi {
    fn text(&self, language: Language) -> String {
        phrase(&MADRASI, &[(REX_INCLUSIVE, self.rex_inclusive)], language)
    }

    fn explanation(&self) -> Option<String> {
        let kings =
            if self.rex_inclusive { "That holds for kings too." } else { "Kings are exempt." };
        Some(format!(
            "A unit attacked by an enemy of its own kind can neither move nor check. {kings}"
        ))
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let rex_inclusive = self.rex_inclusive;
        rules.may_act(move |state, side, square| {
            state.unit_on(square).is_royal() && !rex_inclusive || !is_paralysed(state, side, square)
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_RESTRICTS
            | Guarantees::NO_VETOES
            | Guarantees::FREE_ROYAL_MOVES.when(!self.rex_inclusive)
    }
}
