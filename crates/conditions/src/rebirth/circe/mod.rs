//! Circe and Anticirce: after a capture, the victim or the capturer is reborn.

mod alsatian;
mod cage;
mod checks;
mod explanation;
pub(crate) mod frischauf;
mod homes;
pub(crate) mod immune;
pub(crate) mod kamikaze;
mod keywords;
pub(crate) mod last_capture;
mod options;
mod outcomes;
mod rebirth;
mod squares;

use std::sync::Arc;

pub(crate) use homes::{Homes, ReverseHomes};
pub(crate) use keywords::{ANTI_KEYWORDS, KEYWORDS};
pub(crate) use options::{Opt, Options};

use self::options::Group;
use self::rebirth::Rebirth;
use super::buried::BURIES;
use crate::prelude::*;
use crate::promotion::normal_pawn::free_first_ranks;

/// By [`Subject`]. Two conditions that have one are merged, unless their squares contradict.
const HAS_SQUARE: [Property; 2] = [
    Property::new("gives the victim another square"),
    Property::new("gives the capturer another square"),
];

/// Who is reborn.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Subject {
    Victim,
    Capturer,
}

impl Subject {
    const fn spelling(self) -> Spelling {
        match self {
            Self::Victim => ["Circe"; 3],
            Self::Capturer => ["AntiCirce"; 3],
        }
    }
}

#[derive(Debug, PartialEq)]
struct Circe {
    subject: Subject,
    options: Options,
}

impl Circe {
    fn read(subject: Subject, words: &mut Words<'_>) -> Result<Condition, Fault> {
        let fits = |option| {
            subject == Subject::Victim || !matches!(option, Opt::LastMove | Opt::WaitCapture)
        };
        let options = Options::read(subject.spelling()[0], words, fits)?;
        Ok(Condition::new(Self { subject, options }))
    }

    fn is_anti(&self) -> bool {
        self.subject == Subject::Capturer
    }

    fn includes_kings(&self) -> bool {
        self.options.includes_kings(self.is_anti())
    }

    /// An option of [`Group::Occupied`].
    fn if_occupied(&self) -> Opt {
        let default = if self.is_anti() { Opt::Strict } else { Opt::Relaxed };
        let is_strict = self.options.has(Opt::TakeAndMake) || self.options.has(Opt::April);
        match self.options.of(Group::Occupied) {
            Some(given) if given.overrides_occupant() => given,
            _ if is_strict => Opt::Strict,
            given => given.unwrap_or(default),
        }
    }

    /// For a condition of this `name` that has these options.
    fn check_options(&self, name: &str) -> Result<(), Error> {
        let has = |option| self.options.has(option);
        let cause = if has(Opt::Turncoats) && has(Opt::RexInclusive) && !self.is_anti() {
            "a captured king cannot change sides"
        } else if has(Opt::Cage) && has(Opt::RexInclusive) && !self.is_anti() {
            "a king's cages would depend on check, and check on its cages"
        } else {
            return Ok(());
        };
        Err(Error::Undefined(format!("{name} is not defined: {cause}")))
    }

    fn may_bar_captures(&self) -> bool {
        matches!(self.if_occupied(), Opt::Strict | Opt::Assassin)
            || [Opt::Cheylan, Opt::TakeAndMake].into_iter().any(|it| self.options.has(it))
    }

    fn frees_first_rank_pawns(&self) -> bool {
        let has = |option| self.options.has(option);
        !self.is_anti() && (has(Opt::Cage) || has(Opt::LastMove) && has(Opt::Equipollents))
    }

    fn buries(&self) -> bool {
        matches!(self.if_occupied(), Opt::Volcanic | Opt::Parachute)
    }

    fn is_delayed(&self) -> bool {
        self.options.has(Opt::LastMove) || self.options.has(Opt::WaitCapture)
    }
}

impl Rule for Circe {
    fn text(&self, language: Language) -> String {
        self.options.text(spelt(&self.subject.spelling(), language), self.is_anti(), language)
    }

    fn merged(&self, later: &Self) -> Option<Self> {
        let options = self.options.overridden_by(&later.options);
        (self.subject == later.subject && !self.options.contradicts(&later.options))
            .then_some(Self { subject: self.subject, options })
    }

    fn explanation(&self) -> Option<String> {
        Some(self.explain())
    }

    fn properties(&self) -> Vec<Property> {
        let own: &[_] = match self.subject {
            Subject::Victim => &[Property::RETURNS_VICTIMS, kamikaze::RETURNS_KAMIKAZES],
            Subject::Capturer => &[Property::DISPLACES_CAPTURERS],
        };
        let delay = self.is_delayed().then_some(Property::DELAYS_VICTIMS);
        own.iter().copied().chain(delay).chain(self.conflicts()).collect()
    }

    fn conflicts(&self) -> Vec<Property> {
        let square = HAS_SQUARE[self.subject as usize];
        self.buries().then_some(BURIES).into_iter().chain([square]).collect()
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        self.check_options(&self.text(Language::English))?;
        if self.frees_first_rank_pawns() && !rules.has(Property::MOVES_FIRST_RANK_PAWNS) {
            free_first_ranks(rules, |_| true);
        }
        if !self.is_anti() {
            kamikaze::install_rebirth(self, rules)?;
        }
        let rebirth = Arc::new(Rebirth::new(self, rules)?);
        rebirth::install(&rebirth, rules);
        outcomes::declare(self, &rebirth, rules);
        checks::install(self, &rebirth, rules);
        if self.options.of(Group::Promoter).is_some() {
            checks::forbid_checking_promotions(rules);
        }
        if self.options.has(Opt::Alsatian) {
            alsatian::install(rules)?;
        }
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        let (occupied, kings) = (self.if_occupied(), self.includes_kings());
        let has_veto =
            self.options.has(Opt::Alsatian) || self.options.of(Group::Promoter).is_some();
        let spares_kings = if self.is_anti() { self.may_bar_captures() } else { kings };
        let loses_moves = has_veto || occupied != Opt::Relaxed || spares_kings;
        let helps_capturer = self.is_anti()
            || kings
            || occupied.overrides_occupant()
            || self.options.has(Opt::Turncoats)
            || self.options.has(Opt::WaitCapture);
        let is_plain = !self.options.has(Opt::Frischauf);
        // Only a delayed rebirth can forbid a quiet move.
        Guarantees::FREE_QUIET_MOVES.when(!self.is_delayed())
            | Guarantees::ORTHODOX_ENDINGS
            | Guarantees::NO_NEW_MOVES
            | Guarantees::LOCAL_QUIET_MOVES
            | Guarantees::PLAIN_QUIET_MOVES.when(is_plain)
            | Guarantees::CHECKS_NEED_ATTACKS.when(occupied != Opt::Assassin)
            | Guarantees::ATTACKS_ARE_CHECKS.when(!spares_kings)
            | Guarantees::NO_LOST_MOVES.when(!loses_moves)
            | Guarantees::NO_NEW_ATTACKERS.when(!helps_capturer && is_plain)
    }
}
