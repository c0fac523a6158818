//! Immune chess: a unit cannot be captured while it could not be reborn.

use std::sync::Arc;

use super::rebirth::{DueRebirth, Rebirth};
use super::{Circe, Opt, Options, Subject};
use crate::prelude::*;
use crate::royalty::UNSEATS_KINGS;

const IMMUNE: Spelling = ["ImmunChess", "Immunschach", "Immun"];

macro_rules! named {
    ($spelling:expr, [$($option:ident),*], $description:expr) => {
        Keyword::new($spelling, $description, |words| {
            Ok(Condition::new(Immune(Options::named(&[$(Opt::$option),*], words)?)))
        })
        .taking("`RexInclusive`.", &[""])
    };
}

#[rustfmt::skip]
pub(crate) const KEYWORDS: &[Keyword] = &[
    Keyword::new(
        IMMUNE,
        "A unit other than a king can be captured only if its Circe square is empty after the \
         capture. It is not reborn.",
        |words| Ok(Condition::new(Immune(Options::read(IMMUNE[0], words, fits)?))),
    )
    .taking(
        "Circe's options for who is reborn, where and as what. `Relaxed`: no unit is immune.",
        &["", "RexInclusive", "Couscous", "Chameleon", "Frischauf", "April S P", "Take&Make"],
    ),
    named!(["MirrorImmunChess", "SpiegelImmunschach", "ImmunMalefique"], [Mirror],
        "Short for `ImmunChess Mirror`."),
    named!(["FileImmunChess", "FileImmunSchach", "ImmunFile"], [File], "Short for `ImmunChess File`."),
    named!(["MirrorFileImmunChess", "SpiegelFileImmunSchach", "ImmunFileMalefique"], [File, Mirror],
        "Short for `ImmunChess File Mirror`."),
    named!(["DiagramImmunChess", "DiagrammImmunSchach", "ImmunDiagramme"], [Diagram],
        "Short for `ImmunChess Diagram`."),
    named!(["SymmetryImmunChess", "SymmetrieImmunSchach", "ImmunSymmetrique"], [Symmetry],
        "Short for `ImmunChess Symmetry`."),
    named!(["ImmuneVerticalSymmetry", "ImmuneVertikaleSymmetrie", "ImmuneSymetriqueVerticale"],
        [VerticalSymmetry], "Short for `ImmunChess VerticalSymmetry`."),
    named!(["ImmuneHorizontalSymmetry", "ImmuneHorizontaleSymmetrie", "ImmuneSymetriqueHorizontale"],
        [HorizontalSymmetry], "Short for `ImmunChess HorizontalSymmetry`."),
    named!(["AntipodeanImmunChess", "AntipodenImmunSchach", "ImmunAntipoden"], [Antipodes],
        "Short for `ImmunChess Antipodes`."),
    named!(["EquipollentsImmunChess", "EquipollentsImmunSchach", "ImmunEquipollents"], [Equipollents],
        "Short for `ImmunChess Equipollents`."),
];

/// Whether an option bears on the position in which the capture is made.
fn fits(option: Opt) -> bool {
    !option.overrides_occupant()
        && !matches!(option, Opt::LastMove | Opt::WaitCapture | Opt::OwnerPromotes)
}

#[derive(Debug, PartialEq)]
struct Immune(Options);

impl Immune {
    fn as_circe(&self) -> Circe {
        Circe { subject: Subject::Victim, options: self.0.clone() }
    }
}

impl Rebirth {
    /// Whether the victim of a capture by `side` has a square to be reborn on, if it needs one.
    fn could_be_reborn<S: SquareSet>(
        &self,
        state: &mut State<'_, S>,
        side: Side,
        capture: Candidate,
    ) -> bool {
        let (capturer, victim) = (state.unit_on(capture.from), state.unit_on(capture.victim));
        // A rule may ask whether an empty square is attacked.
        let unit =
            self.reborn(victim, capturer, capturer.kind()).filter(|_| victim != PackedUnit::NONE);
        let Some(unit) = unit else { return true };
        let due = DueRebirth { unit, side: victim.acts_for(!side), square: capture.victim };
        // As after the capture, which may be made in passing.
        let left = (S::of(capture.from) | S::of(capture.victim)) & !S::of(capture.to);
        let open = self.open_squares(state, capture, due, capturer, left) & !S::of(capture.to);
        let Some(cages) = self.cages else { return open.any() };
        state.begin();
        state.remove(capture.victim, Cause::Capture);
        state.shift(capture.from, capture.to, Cause::Move);
        let has_cage = state.vacant().iter().any(|at| cages.is_cage(state, at, due, S::EMPTY));
        state.undo();
        has_cage
    }
}

impl Rule for Immune {
    fn text(&self, language: Language) -> String {
        self.0.text(spelt(&IMMUNE, language), false, language)
    }

    fn merged(&self, later: &Self) -> Option<Self> {
        Some(Self(self.0.overridden_by(&later.0)))
    }

    fn explanation(&self) -> Option<String> {
        Some(self.as_circe().explain_immunity())
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let (circe, name) = (self.as_circe(), self.text(Language::English));
        if self.0.has(Opt::Relaxed) {
            return Ok(());
        } else if self.0.has(Opt::Cage) {
            circe.check_options(&name)?;
        }
        let rule = Arc::new(Rebirth::named(&circe, &name, rules)?);
        // Set while the victim's own moves are sought. No unit is immune meanwhile, so that ends.
        let is_asked =
            (self.0.has(Opt::Cage) || self.0.has(Opt::TakeAndMake)).then(|| rules.memory([0]));
        let is_capturable = move |state: &mut State<'_, S>, side: Side, capture: Candidate| {
            let ask = |state: &mut State<'_, S>| rule.could_be_reborn(state, side, capture);
            match is_asked {
                Some(slot) => state.recall(slot) != 0 || state.supposing(slot, 1, ask),
                None => ask(state),
            }
        };
        // An immune unit is still attacked, so an orphan borrows from its attacker.
        if self.0.includes_kings(false) || rules.has(UNSEATS_KINGS) {
            rules.checks(is_capturable.clone());
        }
        crate::rebirth::permit_captures(rules, is_capturable);
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::CHECKS_NEED_ATTACKS
            | Guarantees::ATTACKS_ARE_CHECKS.when(!self.0.includes_kings(false))
            | Guarantees::ORTHODOX_ENDINGS
            | Guarantees::NO_NEW_MOVES
            | Guarantees::FREE_QUIET_MOVES
            | self.0.effects()
    }
}
