//! Breton: a capture costs one more unit of the victim's kind.

use crate::colour::recolour;
use crate::declarations::declare_changes;
use crate::prelude::*;
use crate::wording::{if_so, phrase};

const BRETON: Spelling = ["Breton"; 3];
const OPTIONS: [(Spelling, usize); 3] = [
    (["Adverse", "Advers", "Adverse"], 0),
    (["Chromatic", "Chromatisch", "Chromatique"], 1),
    (["PY"; 3], 2),
];

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    BRETON,
    "A side that captures also loses one of its own units of the victim's kind, if it has one that \
     is not royal. It chooses which, before any promotion.",
    |words| {
        let mut chosen = [false; 3];
        while let Some(option) = words.option(&OPTIONS) {
            chosen[option] = true;
        }
        let [is_adverse, is_chromatic, is_popeyes] = chosen;
        Ok(Condition::new(Breton { is_adverse, is_chromatic, is_popeyes }))
    },
)
.taking(
    "`Adverse`: the unit is one of the victim's side. `Chromatic`: it changes colour instead. `PY`: \
     it may be neutral, and is chosen after any promotion.",
    &["", "Adverse", "Chromatic", "PY", "Adverse Chromatic PY"],
)];

#[derive(Clone, Copy, Debug, PartialEq)]
struct Breton {
    is_adverse: bool,
    is_chromatic: bool,
    is_popeyes: bool,
}

impl Rule for Breton {
    fn text(&self, language: Language) -> String {
        let chosen = [self.is_adverse, self.is_chromatic, self.is_popeyes];
        phrase(&BRETON, &OPTIONS.map(|(word, at)| (word, chosen[at])), language)
    }

    fn merged(&self, later: &Self) -> Option<Self> {
        Some(*later)
    }

    fn explanation(&self) -> Option<String> {
        let whose = if self.is_adverse { "victim's" } else { "capturer's" };
        let fate = if self.is_chromatic { "changes colour" } else { "is removed" };
        let neutral = if_so(self.is_popeyes, " or neutral");
        let when = if self.is_popeyes { "after" } else { "before" };
        Some(format!(
            "With each capture one more unit of the victim's kind {fate}, if there is one that is the {whose} side's{neutral}, and not royal. The capturer chooses which, {when} any promotion."
        ))
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let Self { is_adverse, is_chromatic, is_popeyes } = *self;
        let stage = if is_popeyes { Stage::Mover } else { Stage::Arrival };
        rules.effect(stage, move |state, turn| {
            let Some(victim) = turn.victim else { return true };
            let loser = if is_adverse { turn.loser() } else { turn.side };
            let exempt = state.royals() | if is_popeyes { S::EMPTY } else { state.neutrals() };
            let alike = state.of_kind(victim.kind()) & state.units(loser) & !exempt;
            if alike.any()
                && let Some(square) = turn.choose_square(alike, false)
            {
                // A pawn that has changed sides has not arrived on its promotion rank.
                if !is_chromatic || state.is_due_to_promote(turn.side, square) {
                    turn.arrival = turn.arrival.filter(|&arrival| arrival != square);
                }
                if is_chromatic {
                    recolour(state, square, (!loser).into(), Cause::Influence);
                } else {
                    state.remove(square, Cause::Influence);
                }
            }
            true
        });
        if is_chromatic {
            declare_changes(rules, &[Occasion::BystanderOfCapture], move |_, side, unit, _| {
                // The victim's side may be the capturer's own.
                let gainers = if is_adverse { &Side::BOTH[..] } else { &[!side] };
                let gainers = gainers.iter().filter(|_| !unit.is_royal());
                Vec::from_iter(gainers.map(|&gainer| unit.with_colour(gainer.into())))
            });
        } else {
            rules.possible_removals();
        }
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_ADDS_EFFECTS
            | Guarantees::PLAIN_QUIET_MOVES
            | Guarantees::NO_NEW_ATTACKERS.when(self.is_chromatic && !self.is_adverse)
    }
}
