//! Ultraschachzwang and its kin: a side moves only to give check.

use crate::prelude::*;

const NAMES_A_SIDE: Property = Property::new("names the side that must check");

macro_rules! keywords {
    ($($side:expr, $may_pass:literal, $name:expr, $description:expr;)*) => {
        &[$(Keyword::new($name, $description, |_| {
            Ok(Condition::new(MustCheck { name: $name, side: $side, may_pass: $may_pass }))
        })),*]
    };
}

pub(crate) const KEYWORDS: &[Keyword] = keywords! {
    None, false, ["UltraSchachZwang"; 3],
        "Every move of the defending side must check. It is mated only if no other would parry.";
    Some(Side::White), false, ["WhiteUltraSchachZwang", "WeisserUltraSchachZwang", "BlancUltraSchachZwang"],
        "Every move of White's must check. White is mated only if no other would parry.";
    Some(Side::Black), false, ["BlackUltraSchachZwang", "SchwarzerUltraSchachZwang", "NoirUltraSchachZwang"],
        "Every move of Black's must check. Black is mated only if no other would parry.";
    Some(Side::Black), true, ["BlackChecks", "SchwarzSchaecher", "NoirEchecs"],
        "Black must check if it can, and otherwise passes. Mate and stalemate are orthodox.";
};

#[derive(Debug, PartialEq)]
struct MustCheck {
    name: Spelling,
    /// `None` for the defending side.
    side: Option<Side>,
    /// Whether it passes when it has no check.
    may_pass: bool,
}

impl Rule for MustCheck {
    fn text(&self, language: Language) -> String {
        spelt(&self.name, language).into()
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let (bound, is_suspended) =
            (self.side.unwrap_or(rules.context.defender), rules.memory([0]));
        rules.legal(move |state, turn| {
            turn.player != bound
                || turn.is_trial
                || state.recall(is_suspended) != 0
                || state.in_check(!bound)
        });
        let may_pass = self.may_pass;
        if may_pass {
            rules.side_moves(move |state, side, list| {
                if side == bound && !list.iter().any(|&it| state.is_legal(side, it)) {
                    list.extend(state.pass(side));
                }
            });
        }
        rules.immobile(move |state, side, so_far| {
            so_far
                && !(side == bound
                    && (may_pass || state.in_check(side))
                    && state.supposing(is_suspended, 1, |state| state.can_move(side)))
        });
        Ok(())
    }

    fn properties(&self) -> Vec<Property> {
        Vec::from_iter(
            self.may_pass
                .then_some(Property::LETS_PASS)
                .into_iter()
                .chain(self.side.map(|_| NAMES_A_SIDE)),
        )
    }

    fn conflicts(&self) -> Vec<Property> {
        Vec::from_iter(self.side.is_none().then_some(NAMES_A_SIDE))
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ORTHODOX_CHECKS
            | (Guarantees::NO_NEW_MOVES | Guarantees::PLAIN_EFFECTS).when(!self.may_pass)
    }
}
