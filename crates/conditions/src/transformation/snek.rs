//! Snek chess: a captured piece is replaced by the next lower one of its side.

use crate::declarations::declare_changes;
use crate::prelude::*;

const NAMES: [Spelling; 2] = [
    ["SnekChess", "SnekSchach", "EchecsSnek"],
    ["SnekCircleChess", "SnekZirkulaerSchach", "EchecsSnekCirculaires"],
];
const REPLACES_VICTIMS: Property = Property::new("replaces captured pieces too");

pub(crate) const KEYWORDS: &[Keyword] = &[
    Keyword::new(
        NAMES[0],
        "When a side loses a queen, one of its rooks turns into a queen; likewise a bishop into a \
         lost rook, a knight into a bishop and the king into a royal knight. When it loses a pawn, \
         its royal piece is a king again. The capturer chooses.",
        |_| Ok(Condition::new(Snek { is_circle: false })),
    ),
    Keyword::new(
        NAMES[1],
        "When a side loses a queen, one of its rooks turns into a queen; likewise a bishop into a \
         lost rook, a knight into a bishop and a queen into a knight. The capturer chooses.",
        |_| Ok(Condition::new(Snek { is_circle: true })),
    ),
];

#[derive(Debug, PartialEq)]
struct Snek {
    is_circle: bool,
}

impl Rule for Snek {
    fn text(&self, language: Language) -> String {
        spelt(&NAMES[usize::from(self.is_circle)], language).into()
    }

    fn properties(&self) -> Vec<Property> {
        vec![REPLACES_VICTIMS, Property::RESTORES_KINGS]
    }

    fn conflicts(&self) -> Vec<Property> {
        vec![REPLACES_VICTIMS]
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let is_circle = self.is_circle;
        let king = rules.standard_kind(Standard::King);
        let [queen, rook, bishop, knight, pawn] =
            [Piece::QUEEN, Piece::ROOK, Piece::BISHOP, Piece::KNIGHT, Piece::PAWN]
                .map(|it| rules.kind(&it));
        // Each kind that is lost, and the one that turns into it.
        let ladder = [
            (queen, rook),
            (rook, bishop),
            (bishop, knight),
            (knight, if is_circle { queen } else { king }),
        ];
        rules.effect(Stage::Transformation, move |state, turn| {
            let Some(lost) = turn.victim.map(PackedUnit::kind) else { return true };
            let (heirs, kind) = match ladder.iter().find(|step| step.0 == lost) {
                Some(&(_, heir)) => (state.of_kind(heir), lost),
                None if lost == pawn && !is_circle => (state.royals() & !state.of_kind(king), king),
                None => return true,
            };
            let heirs = heirs & state.units(turn.loser());
            if heirs.any()
                && let Some(square) = turn.choose_square(heirs, false)
            {
                state.replace(square, state.unit_on(square).with_kind(kind), Cause::Influence);
            }
            true
        });
        declare_changes(rules, &[Occasion::BystanderOfCapture], move |_, _, unit, _| {
            let heir = ladder.iter().find(|step| step.1 == unit.kind()).map(|step| step.0);
            let kinds = heir.into_iter().chain((unit.is_royal() && !is_circle).then_some(king));
            Vec::from_iter(kinds.map(|kind| unit.with_kind(kind)))
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_ADDS_EFFECTS | Guarantees::PLAIN_QUIET_MOVES | Guarantees::NO_NEW_ATTACKERS
    }
}
