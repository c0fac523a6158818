//! Lost pieces: a unit that is "mated" leaves the board.

use crate::prelude::*;

const LOST_PIECES: Spelling = ["LostPieces", "VerloreneSteine", "PiecesPerdues"];

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    LOST_PIECES,
    "After each move, every attacked unit of the other side is removed if no move of that side \
     would end the attack, whatever becomes of its king. Royal units stay.",
    |_| Ok(Condition::new(LostPieces)),
)];

#[derive(Debug, PartialEq)]
struct LostPieces;

impl Rule for LostPieces {
    fn text(&self, language: Language) -> String {
        spelt(&LOST_PIECES, language).into()
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        rules.effect(Stage::Last, |state, turn| {
            // A rescue is tried as a trial, and itself removes nothing.
            if !turn.is_trial {
                remove_lost(state, !turn.player);
                turn.arrival = turn.arrival.filter(|&square| state.occupied().has(square));
            }
            true
        });
        rules.on_skip(|state, side, reason| {
            if reason == Skip::Threat {
                remove_lost(state, !side);
            }
        });
        rules.possible_removals();
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_ADDS_EFFECTS
    }
}

fn remove_lost<S: SquareSet>(state: &mut State<'_, S>, owner: Side) {
    lost_units(state, owner).iter().for_each(|square| _ = state.remove(square, Cause::Influence));
}

fn lost_units<S: SquareSet>(state: &mut State<'_, S>, owner: Side) -> S {
    let is_attacked = |state: &mut State<'_, S>, at| state.is_observed(!owner, at, Sight::Threat);
    let mut lost = (state.units(owner) & !state.royals()).filter(|at| is_attacked(state, at));
    if lost.none() {
        return lost;
    }
    let units = state.units(owner);
    // A unit is likeliest to save itself.
    let mut rescuers = lost.iter().chain((units & !lost).iter());
    state.with_list(|state, list| {
        rescuers.any(|square| {
            list.clear();
            state.add_unit_candidates(owner, square, list);
            list.iter().any(|&rescue| {
                state.trial(owner, rescue, &mut |state, _| {
                    lost = lost.filter(|at| {
                        state.destination_of(at).is_some_and(|at| is_attacked(state, at))
                    });
                    lost.none()
                })
            })
        })
    });
    lost
}
