//! Partial paralysis: a unit loses the moves that it has in common with its attackers.

use crate::prelude::*;

const PARTIAL_PARALYSIS: Spelling = ["PartialParalysis", "PartielleParalyse", "ParalysePartielle"];

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    PARTIAL_PARALYSIS,
    "An attacked unit cannot make any move, or give any check, that its attacker's kind could in its place.",
    |_| Ok(Condition::new(PartialParalysis)),
)];

#[derive(Debug, PartialEq)]
struct PartialParalysis;

impl Rule for PartialParalysis {
    fn text(&self, language: Language) -> String {
        spelt(&PARTIAL_PARALYSIS, language).into()
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        rules.may_take(|state, side, it| !is_paralysed(state, side, it));
        rules.permits(|state, side, it| it.captures() || !is_paralysed(state, side, it));
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_RESTRICTS | Guarantees::NO_VETOES
    }
}

fn is_paralysed<S: SquareSet>(state: &mut State<'_, S>, side: Side, it: Candidate) -> bool {
    state.each_observation(!side, it.from, !S::EMPTY, Sight::Geometry, |state, attack| {
        let power = Power::of(state.acting_kind(attack), it.origin);
        let is_alike = |like: Candidate| like.to == it.to || it.is_compound();
        let captures_alike = it.captures()
            && state.each_capture_as(side, it.from, power, it.victim, |_, like| is_alike(like));
        // En passant is also a step to an empty square.
        if captures_alike || it.form == Form::Capture {
            return captures_alike;
        }
        state.with_list(|state, likes| {
            state.add_moves_as(side, it.from, power, likes);
            likes.iter().any(|like| like.to == it.to && !like.captures())
        })
    })
}
