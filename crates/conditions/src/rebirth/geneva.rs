//! Geneva chess: a unit cannot capture while it could not be reborn.

use super::circe::{Homes, Opt, Options};
use crate::prelude::*;

const GENEVA: Spelling = ["GenevaChess", "GenferSchach", "EchecsGeneve"];

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    GENEVA,
    "A unit other than a king can capture and check only while its Circe square is empty, so not \
     from that square.",
    |words| Ok(Condition::new(Geneva(Options::read(GENEVA[0], words, fits)?))),
)
.taking(
    "Those of `MarsCirce`. `Relaxed`: only the unit itself blocks its square.",
    &["", "RexInclusive", "Mirror", "Diagram", "Relaxed", "April R P"],
)];

fn fits(option: Opt) -> bool {
    option.fits_before_move() || option == Opt::Relaxed
}

#[derive(Debug, PartialEq)]
struct Geneva(Options);

impl Rule for Geneva {
    fn text(&self, language: Language) -> String {
        self.0.text(spelt(&GENEVA, language), false, language)
    }

    fn merged(&self, later: &Self) -> Option<Self> {
        Some(Self(self.0.overridden_by(&later.0)))
    }

    fn explanation(&self) -> Option<String> {
        let kings =
            if self.0.includes_kings(false) { "even a king" } else { "unless it is a king" };
        let home = self.0.home("its", "the square that it stands on");
        let rule = match (self.0.has(Opt::Super), self.0.has(Opt::Relaxed)) {
            (true, _) => "some square is empty".into(),
            (_, true) => format!("it does not stand {home}"),
            _ => format!("no unit, itself included, stands {home}"),
        };
        let rule = format!("A unit, {kings}, captures and checks only while {rule}.");
        let more = self.0.about_homes().map(String::from).chain(self.0.about_kinds());
        Some(more.fold(rule, |rule, more| rule + " " + &more))
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let homes = Homes::new(rules, &self.0, &self.text(Language::English))?;
        let (includes_kings, kinds) = (self.0.includes_kings(false), self.0.kinds(rules));
        let (is_anywhere, is_relaxed) = (self.0.has(Opt::Super), self.0.has(Opt::Relaxed));
        let is_free = move |state: &mut State<'_, S>, side: Side, Candidate { from, .. }| {
            let unit = state.unit_on(from);
            let is_open = |home| if is_relaxed { home != from } else { state.vacant().has(home) };
            unit.is_royal() && !includes_kings
                || kinds >> unit.kind().index() & 1 == 0
                || is_anywhere && state.vacant().any()
                || homes.of(state.rules, side, unit, from).is_some_and(is_open)
        };
        // A unit that is bound still attacks, so an orphan or a transmuting king takes its power.
        rules.checks(is_free.clone());
        super::permit_captures(rules, is_free);
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::CHECKS_NEED_ATTACKS
            | Guarantees::ORTHODOX_ENDINGS
            | Guarantees::NO_NEW_MOVES
            | Guarantees::FREE_QUIET_MOVES
            | self.0.effects()
    }
}
