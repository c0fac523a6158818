//! Series capture: a unit that captures may move on.

use crate::prelude::*;

const SERIES_CAPTURE: Spelling = ["SeriesCapture", "SerienSchlag", "SerieCapture"];
/// So many legs are recorded by their squares, and thus mean the same in another position. That
/// takes too many of a move's bits for a long series.
const LEGS_BY_SQUARE: u8 = 2;

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    SERIES_CAPTURE,
    "A unit that captures without checking may at once move again, and so on. Each part must be a \
     legal move, and checks are normal.",
    |_| Ok(Condition::new(SeriesCapture)),
)];

#[derive(Debug, PartialEq)]
struct SeriesCapture;

impl Rule for SeriesCapture {
    fn text(&self, language: Language) -> String {
        spelt(&SERIES_CAPTURE, language).into()
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        if Side::BOTH.into_iter().any(|side| rules.selects(side)) {
            let cause =
                "SeriesCapture is not defined with a rule that selects among the legal moves";
            return Err(Error::Undefined(cause.into()));
        }
        rules.sequel(|state, turn| {
            let side = turn.side;
            let square = turn.arrival.filter(|_| turn.victim.is_some() && !turn.is_trial);
            let Some(square) = square.filter(|&at| state.units(side).has(at)) else { return true };
            if state.in_check(side) || state.in_check(!side) {
                return true;
            }
            let leg = state.with_list(|state, list| {
                state.add_uncastled_candidates(side, square, list);
                list.retain(|leg| leg.form != Form::Swap);
                choose_leg::<S>(turn, list)
            });
            leg.is_none_or(|leg| state.play_on(turn, leg))
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_ADDS_EFFECTS | Guarantees::PLAIN_QUIET_MOVES
    }
}

/// Branches over `legs`, and over ending the move here.
fn choose_leg<S: SquareSet>(turn: &mut Turn, legs: &mut MoveList) -> Option<Candidate> {
    if turn.legs <= LEGS_BY_SQUARE {
        let to = turn.choose_square(S::from_squares(legs.iter().map(|leg| leg.to)), true)?;
        legs.retain(|leg| leg.to == to);
        return Some(legs[turn.choose(legs.len())]);
    }
    // Only the last leg can be quiet, so only that pays for telling the many quiet ones apart.
    legs.sort_by_key(|leg| !leg.captures());
    let (captures, quiet) = legs.split_at(legs.partition_point(Candidate::captures));
    let capture = captures.get(turn.choose(captures.len() + 1));
    capture.or_else(|| quiet.get(turn.choose(quiet.len() + 1))).copied()
}
