//! Masand: a unit that checks recolours all that it observes.

use smallvec::SmallVec;

use super::reverse_colour;
use crate::prelude::*;

const MASAND: Spelling = ["Masand"; 3];
const GENERALISED: Spelling = ["MasandGeneralised", "MasandVerallgemeinert", "MasandGeneralise"];
const OF_ALL: &str =
    "After each move, every unit that is observed by one that checks changes colour, kings aside.";

pub(crate) const KEYWORDS: &[Keyword] = &[
    Keyword::new(
        MASAND,
        "A unit that moves and itself checks changes the colour of every unit it then observes, \
     kings aside.",
        |_| Ok(Condition::new(Masand { is_generalised: false })),
    ),
    Keyword::new(GENERALISED, OF_ALL, |_| Ok(Condition::new(Masand { is_generalised: true }))),
];

#[derive(Debug, PartialEq)]
struct Masand {
    is_generalised: bool,
}

impl Rule for Masand {
    fn text(&self, language: Language) -> String {
        spelt(if self.is_generalised { &GENERALISED } else { &MASAND }, language).into()
    }

    fn merged(&self, later: &Self) -> Option<Self> {
        Some(Self { is_generalised: self.is_generalised || later.is_generalised })
    }

    fn explanation(&self) -> Option<String> {
        self.is_generalised.then(|| OF_ALL.into())
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let is_generalised = self.is_generalised;
        rules.effect(Stage::Board, move |state, turn| {
            // A trial recolours nothing, so asking about checks ends.
            if !turn.is_trial {
                let active = if is_generalised { !S::EMPTY } else { S::from_squares(turn.arrival) };
                recolour_around(state, turn.side, active);
            }
            true
        });
        super::declare_reversal(rules, Occasion::Bystander);
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_ADDS_EFFECTS
    }
}

/// Recolours what is observed by those of the `active` units that check.
fn recolour_around<S: SquareSet>(state: &mut State<'_, S>, side: Side, active: S) {
    let is_direct = |state: &State<'_, S>, attack: Candidate| {
        attack.origin == attack.from || !state.rules.observes_at_origin
    };
    let king = state.king(!side).filter(|_| state.rules.observes_at_origin);
    let checkers = state.checking_units(side, active).filter(|checker| {
        king.is_none_or(|king| {
            state.each_observation(side, king, S::of(checker), Sight::Check, |state, attack| {
                is_direct(state, attack)
            })
        })
    });
    // All is seen before anything changes. The changes are then written checker by checker.
    let mut others = state.occupied() & !state.royals() & !state.neutrals();
    let mut observed: SmallVec<[Sq; 16]> = SmallVec::new();
    for checker in checkers.iter().map(S::of) {
        let own = others.filter(|target| {
            state.each_observation(side, target, checker, Sight::Threat, |state, it| {
                is_direct(state, it)
            })
        });
        others ^= own;
        observed.extend(own.iter());
    }
    observed.into_iter().for_each(|square| reverse_colour(state, square, Cause::Influence));
}
