//! Patrol chess and its kin: a move or a capture needs an observer, or must have none.

use crate::attributes::{PATROL, make_implicit};
use crate::prelude::*;

/// What depends on an observer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Need {
    /// A capture needs one of the capturer's side on the capturer.
    FriendToCapture,
    /// A capture must have none such.
    NoFriendToCapture,
    /// A capture needs one of the other side on the capturer.
    EnemyToCapture,
    /// A capture needs one of the victim's side on the victim.
    GuardedVictim,
    /// Any move needs one of the mover's side.
    FriendToMove,
    /// Any move needs one of the other side.
    EnemyToMove,
}

macro_rules! keywords {
    ($($need:ident $name:expr, $description:expr;)*) => {
        &[$(Keyword::new($name, $description, |_| {
            Ok(Condition::new(Support { name: $name, need: Need::$need }))
        })),*]
    };
}

pub(crate) const KEYWORDS: &[Keyword] = keywords! {
    FriendToCapture ["Patrouille", "PatrouilleSchach", "Patrouille"],
        "A unit can capture and check only while another of its own side observes it.";
    FriendToMove ["UltraPatrol", "UltraPatrouille", "UltraPatrouille"],
        "A unit can move, capture and check only while another of its own side observes it.";
    NoFriendToCapture ["Lortap", "Elliuortap", "Elliuortap"],
        "A unit can neither capture nor check while another of its own side observes it.";
    EnemyToCapture ["ProvocationChess", "ProvokationSchach", "EchecsProvacateurs"],
        "A unit can capture and check only while an enemy attacks it.";
    GuardedVictim ["AntiGuards", "AntiDeckungen", "Antigardes"],
        "A unit, even a king, can be captured only while another of its own side observes it.";
};

impl Need {
    /// Binds the units that `is_bound` picks.
    pub(crate) fn install<S: SquareSet>(
        self,
        rules: &mut Builder<S>,
        is_bound: impl Fn(PackedUnit) -> bool + Copy + Send + Sync + 'static,
    ) {
        let is_met = move |state: &mut State<'_, S>, side: Side, square| {
            let observer = match self {
                Self::FriendToCapture | Self::NoFriendToCapture | Self::FriendToMove => side,
                Self::EnemyToCapture | Self::GuardedVictim | Self::EnemyToMove => !side,
            };
            !is_bound(state.unit_on(square))
                || state.is_observed(observer, square, Sight::Active)
                    != (self == Self::NoFriendToCapture)
        };
        let subject =
            move |it: Candidate| if self == Self::GuardedVictim { it.victim } else { it.from };
        // Not `may_take`: a unit that is bound still lends its power to an orphan.
        rules.permits(move |state, side, it| {
            !(self.binds_moves() || it.captures()) || is_met(state, side, subject(it))
        });
        rules.threatens(move |state, side, it| is_met(state, side, subject(it)));
    }

    fn binds_moves(self) -> bool {
        matches!(self, Self::FriendToMove | Self::EnemyToMove)
    }

    pub(crate) fn preserves(self) -> Guarantees {
        Guarantees::ONLY_RESTRICTS
            | Guarantees::NO_VETOES
            | Guarantees::FREE_QUIET_MOVES.when(!self.binds_moves())
    }
}

#[derive(Debug, PartialEq)]
struct Support {
    name: Spelling,
    need: Need,
}

impl Rule for Support {
    fn text(&self, language: Language) -> String {
        spelt(&self.name, language).into()
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        if self.need == Need::FriendToCapture {
            make_implicit(rules, PATROL);
        }
        self.need.install(rules, |_| true);
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        self.need.preserves()
    }
}
