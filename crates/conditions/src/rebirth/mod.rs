//! Conditions under which units are reborn, or new ones appear.

mod buried;
pub(crate) mod circe;
pub(crate) mod danger_circe;
pub(crate) mod geneva;
pub(crate) mod ghost;
pub(crate) mod immobilio;
pub(crate) mod mars;
pub(crate) mod plus;
pub(crate) mod sentinelles;

use crate::prelude::*;

/// Bars the captures that fail `test`. A strict selection ranks them too, so under one they stay
/// until they are played.
fn permit_captures<S: SquareSet>(
    rules: &mut Builder<S>,
    test: impl Fn(&mut State<'_, S>, Side, Candidate) -> bool + Clone + Send + Sync + 'static,
) {
    if Side::BOTH.into_iter().any(|side| rules.selects(side)) {
        let test = test.clone();
        rules.effect(Stage::Departure, move |state, turn| {
            let is_due = turn.victim.is_some() && state.rules.selects_strictly(turn.side);
            turn.is_trial || !is_due || test(state, turn.side, turn.candidate)
        });
    }
    rules.permits(move |state, side, it| {
        !it.captures() || state.rules.selects_strictly(side) || test(state, side, it)
    });
}
