//! Woozles and Heffalumps: units that observe each other cannot capture.

use crate::prelude::*;
use crate::wording::{REX_EXCLUSIVE, if_so, phrase};

macro_rules! keywords {
    ($($name:literal $are_enemies:literal $only_on_line:literal $description:expr;)*) => {
        &[$(Keyword::new([$name; 3], $description, |words| {
            Ok(Condition::new(Woozles {
                name: $name,
                are_enemies: $are_enemies,
                only_on_line: $only_on_line,
                rex_exclusive: words.flag(&REX_EXCLUSIVE),
            }))
        })
        .taking("`RexExclusive`: royal units are exempt.", &["", "RexExclusive"])),*]
    };
}

pub(crate) const KEYWORDS: &[Keyword] = keywords! {
    "Woozles" false false
        "Two units of one side that observe each other can neither capture, check nor guard.";
    "BiWoozles" true false
        "Two enemies that attack each other can neither capture, check nor guard.";
    "Heffalumps" false true
        "As Woozles, but only along the line that joins the two.";
    "BiHeffalumps" true true
        "As BiWoozles, but only along the line that joins the two.";
};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Woozles {
    name: &'static str,
    are_enemies: bool,
    only_on_line: bool,
    rex_exclusive: bool,
}

impl Woozles {
    fn forbids<S: SquareSet>(
        self,
        state: &mut State<'_, S>,
        side: Side,
        capture: Candidate,
    ) -> bool {
        let (from, other) = (capture.from, if self.are_enemies { !side } else { side });
        let bound = if self.rex_exclusive { !state.royals() } else { !S::EMPTY };
        let way = state.rules.offset(from, capture.victim);
        bound.has(from)
            && state.each_observation(other, from, bound, Sight::Active, |state, partner| {
                let line = state.rules.offset(from, partner.from);
                (!self.only_on_line || line.files * way.ranks == line.ranks * way.files)
                    && state.is_observed_by(side, partner.from, S::of(from), Sight::Active)
            })
    }
}

impl Rule for Woozles {
    fn text(&self, language: Language) -> String {
        phrase(&[self.name; 3], &[(REX_EXCLUSIVE, self.rex_exclusive)], language)
    }

    fn merged(&self, later: &Self) -> Option<Self> {
        (self.name == later.name)
            .then_some(Self { rex_exclusive: self.rex_exclusive || later.rex_exclusive, ..*self })
    }

    fn explanation(&self) -> Option<String> {
        Some(format!(
            "Two {} that observe each other can neither capture, check nor guard{}.{}",
            if self.are_enemies { "enemies" } else { "units of one side" },
            if_so(self.only_on_line, " along the line that joins them"),
            if_so(self.rex_exclusive, " Royal units are exempt."),
        ))
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        // The first installs all of its kin, so that none hides a partner from another.
        let all: Vec<Self> = rules.settings::<Self>().copied().collect();
        if all[0] != *self {
            return Ok(());
        }
        // Set while partners are sought. These rules bind nothing meanwhile, so the search ends.
        let is_asked = rules.memory([0]);
        rules.observes(move |state, side, capture| {
            state.recall(is_asked) != 0
                || !state.supposing(is_asked, 1, |state| {
                    all.iter().any(|rule| rule.forbids(state, side, capture))
                })
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_RESTRICTS | Guarantees::FREE_QUIET_MOVES | Guarantees::NO_VETOES
    }
}
