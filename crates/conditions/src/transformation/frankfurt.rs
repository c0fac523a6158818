//! Frankfurt and Protean chess: a unit that captures turns into the kind of its victim.

use crate::declarations::{as_any_kind, declare_changes};
use crate::prelude::*;
use crate::wording::{REX_EXCLUSIVE, REX_INCLUSIVE, if_so, phrase};

const FRANKFURT: Spelling = ["FrankfurtChess", "FrankfurtSchach", "Francfort"];
const PROTEAN: Spelling = ["ProteanChess", "ProteischesSchach", "EchecsProtee"];
const OPTIONS: &str = "`RexExclusive`: royal units stay as they are.";
const EXAMPLES: &[&str] = &["", "RexExclusive"];
const KEEPS_PAWNS: Property = Property::new("turns a unit that captures a pawn into a pawn");
const REVERSES_PAWNS: Property =
    Property::new("turns a unit that captures a pawn into a reverse pawn");
const PRESERVED: Guarantees = Guarantees::ONLY_CHANGES_MOVERS.and(Guarantees::PLAIN_QUIET_MOVES);

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    FRANKFURT,
    "A unit that captures turns into the kind of its victim. A royal one stays royal.",
    |words| Ok(Frankfurt::read(words, false)),
)
.taking(OPTIONS, EXAMPLES)];

pub(crate) const PROTEAN_KEYWORDS: &[Keyword] = &[Keyword::new(
    PROTEAN,
    "As Frankfurt chess, but a unit that captures a pawn moves in that pawn's direction, as a \
     reverse pawn.",
    |words| Ok(Frankfurt::read(words, true)),
)
.taking(OPTIONS, EXAMPLES)];

#[derive(Debug, PartialEq)]
struct Frankfurt {
    is_protean: bool,
    rex_exclusive: bool,
}

impl Frankfurt {
    fn read(words: &mut Words<'_>, is_protean: bool) -> Condition {
        let option = words.option(&[(REX_EXCLUSIVE, true), (REX_INCLUSIVE, false)]);
        Condition::new(Self { is_protean, rex_exclusive: option == Some(true) })
    }
}

impl Rule for Frankfurt {
    fn text(&self, language: Language) -> String {
        let name = if self.is_protean { &PROTEAN } else { &FRANKFURT };
        phrase(name, &[(REX_EXCLUSIVE, self.rex_exclusive)], language)
    }

    fn merged(&self, later: &Self) -> Option<Self> {
        (self.is_protean == later.is_protean)
            .then_some(Self { rex_exclusive: self.rex_exclusive || later.rex_exclusive, ..*later })
    }

    fn properties(&self) -> Vec<Property> {
        vec![if self.is_protean { REVERSES_PAWNS } else { KEEPS_PAWNS }]
    }

    fn conflicts(&self) -> Vec<Property> {
        vec![if self.is_protean { KEEPS_PAWNS } else { REVERSES_PAWNS }]
    }

    fn explanation(&self) -> Option<String> {
        let royal = if self.rex_exclusive { "stays as it is" } else { "stays royal" };
        let pawns = if_so(self.is_protean, " A pawn's capturer moves in that pawn's direction.");
        Some(format!(
            "A unit that captures turns into the kind of its victim. A royal one {royal}.{pawns}"
        ))
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let rex_exclusive = self.rex_exclusive;
        change_capturers(rules, self.is_protean, move |unit| !(rex_exclusive && unit.is_royal()));
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        PRESERVED
    }
}

/// The attribute.
pub(crate) struct Protean;

impl AttributeRule for Protean {
    const KEYWORD: Spelling = ["Protean", "Proteisch", "Protee"];
    const PREFIX: Spelling = ["p"; 3];
    const DESCRIPTION: &'static str = "Turns into the kind of each unit that it captures. After it captures a pawn, it moves in that pawn's direction.";
    const PRINTED_AT: u16 = 280;
    const PROPERTIES: &'static [Property] = &[REVERSES_PAWNS];

    fn install<S: SquareSet>(rules: &mut Builder<S>, flag: Flag) -> Result<(), Error> {
        change_capturers(rules, true, move |unit| unit.has(flag));
        Ok(())
    }

    fn preserves() -> Guarantees {
        PRESERVED
    }
}

fn change_capturers<S: SquareSet>(
    rules: &mut Builder<S>,
    reverses_pawns: bool,
    applies: impl Fn(PackedUnit) -> bool + Copy + Send + Sync + 'static,
) {
    let pawns = reverses_pawns.then(|| {
        let reverse = Catalogue::new().get("reverse-pawn").expect("a built-in piece");
        [rules.kind(&Piece::PAWN), rules.kind(&reverse)]
    });
    declare_changes(rules, &[Occasion::Capture], move |rules, _, unit, _| {
        if applies(unit) { as_any_kind(rules, unit) } else { Vec::new() }
    });
    // Before promotions: a pawn that captures a piece has none, and a new pawn may have one.
    rules.effect(Stage::Arrival, move |state, turn| {
        if let Some((square, victim)) =
            turn.arrival.zip(turn.victim).filter(|_| applies(turn.mover))
        {
            let kind = match pawns {
                Some([pawn, other] | [other, pawn]) if pawn == victim.kind() => other,
                _ => victim.kind(),
            };
            let unit = state.unit_on(square);
            if unit.kind() != kind {
                state.replace(square, unit.with_kind(kind), Cause::Condition);
            }
        }
        true
    });
    // A royal pawn can be checked en passant, which no shortcut allows for.
    rules.unsettled(|state, side| {
        state.king(side).is_some_and(|king| state.rules.is_pawn(state.unit_on(king).kind()))
    });
}
