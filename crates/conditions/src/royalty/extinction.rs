//! Extinction chess: the last unit of each kind is royal.

use super::{UNSEATS_KINGS, set_royalty};
use crate::prelude::*;

const EXTINCTION: Spelling = ["ExtinctionChess", "AusrottungsSchach", "EchecsExtinction"];

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    EXTINCTION,
    "A side is in check if the last of its units of any kind could be captured. A king is a kind like any other, and pawns may promote to it.",
    |_| Ok(Condition::new(Extinction)),
)];

#[derive(Debug, PartialEq)]
struct Extinction;

impl Rule for Extinction {
    fn text(&self, language: Language) -> String {
        spelt(&EXTINCTION, language).into()
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        set_royalty(rules, Royalty::NoKing, EXTINCTION[0])?;
        let id = rules.rule_id();
        rules.checks_elsewhere(move |state, side, attacker| {
            let kinds = state.rules.kinds();
            kinds.fold(S::EMPTY, |all, kind| all | exterminators(state, id, [side, attacker], kind))
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ORTHODOX_ENDINGS
            | Guarantees::PLAIN_EFFECTS
            | Guarantees::NO_NEW_MOVES
            | Guarantees::NO_VETOES
    }

    fn properties(&self) -> Vec<Property> {
        vec![UNSEATS_KINGS]
    }

    fn conflicts(&self) -> Vec<Property> {
        vec![UNSEATS_KINGS, crate::check::anti_kings::INVERTS_CHECK]
    }
}

/// The units of `attacker` that could capture the last of `side`'s units of `kind`.
fn exterminators<S: SquareSet>(
    state: &mut State<'_, S>,
    id: RuleId,
    [side, attacker]: [Side; 2],
    kind: Kind,
) -> S {
    let of_kind = move |state: &State<'_, S>| state.of_kind(kind) & state.units(side);
    let is_final =
        state.rules.others_preserve(id, Guarantees::PLAIN_CAPTURES | Guarantees::NO_VETOES);
    let (units, mut found) = (of_kind(state), S::EMPTY);
    if let Some(last) = units.first().filter(|_| !units.several()) {
        state.each_observation(attacker, last, !S::EMPTY, Sight::Check, |state, capture| {
            // The trial asks for no check, so it ends.
            if is_final || state.trial(attacker, capture, &mut |state, _| of_kind(state).none()) {
                found |= S::of(capture.from);
            }
            false
        });
    }
    found
}
