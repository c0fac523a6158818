//! #C: the units that mate change colour.

use crate::prelude::*;

const MATE_COLOUR: Spelling = ["#C"; 3];

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    MATE_COLOUR,
    "After a mate, the checking units change colour and play goes on, unless that would be self-check.",
    |_| Ok(Condition::new(MateColour)),
)];

#[derive(Debug, PartialEq)]
struct MateColour;

impl Rule for MateColour {
    fn text(&self, language: Language) -> String {
        spelt(&MATE_COLOUR, language).into()
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        // Set while a mate is tested. A change of colour makes no reply legal or illegal.
        let is_suspended = rules.memory([0]);
        rules.effect(Stage::Last, move |state, turn| {
            let (side, mated) = (turn.player, !turn.player);
            let is_mate = !turn.is_trial
                && state.recall(is_suspended) == 0
                && state.in_check(mated)
                && !state.in_check(side)
                && state.supposing(is_suspended, 1, |state| state.is_mated(mated));
            if is_mate {
                let checkers = state.checking_units(side, !(state.royals() | state.neutrals()));
                state.begin();
                recolour(state, checkers, mated);
                let is_self_check = state.in_check(side);
                state.undo();
                if !is_self_check {
                    recolour(state, checkers, mated);
                }
            }
            true
        });
        crate::colour::declare_reversal(rules, Occasion::Bystander);
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_ADDS_EFFECTS | Guarantees::NO_VETOES
    }
}

fn recolour<S: SquareSet>(state: &mut State<'_, S>, squares: S, side: Side) {
    let mut by_file: Vec<_> = squares.iter().collect();
    by_file.sort_by_key(|&square| state.rules.square(square));
    for square in by_file {
        state.replace(square, state.unit_on(square).with_colour(side.into()), Cause::Checking);
    }
}
