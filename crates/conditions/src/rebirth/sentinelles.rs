//! Sentinelles: a piece leaves a pawn behind.

use crate::prelude::*;
use crate::wording::if_so;

const SENTINELLES: Spelling = ["Sentinelles"; 3];
const MOST_EACH: u32 = 8;
const MOST_IN_ALL: u32 = 16;

#[derive(Clone, Copy)]
enum Word {
    Pawn(Pawn),
    Para,
    Berolina,
    MostFor(Side),
    MostInAll,
}

const WORDS: [(Spelling, Word); 8] = [
    (["PionPropre"; 3], Word::Pawn(Pawn::Own)),
    (["PionAdvers"; 3], Word::Pawn(Pawn::Adverse)),
    (["PionNeutre"; 3], Word::Pawn(Pawn::Neutral)),
    (["ParaSentinelles"; 3], Word::Para),
    (["Berolina"; 3], Word::Berolina),
    (["MaximumWhite", "MaximumWeiss", "MaximumBlanc"], Word::MostFor(Side::White)),
    (["MaximumBlack", "MaximumSchwarz", "MaximumNoir"], Word::MostFor(Side::Black)),
    (["MaximumTotal"; 3], Word::MostInAll),
];

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    SENTINELLES,
    "A piece that moves leaves a pawn of its side behind, except on a promotion rank, and \
     unless that side has eight pawns.",
    read,
)
.taking(
    "`PionAdvers`: the pawn is the opponent's. `PionNeutre`: a neutral piece leaves a neutral \
     pawn. `Berolina`: it is a Berolina pawn. `ParaSentinelles`: none appears for the side that \
     has more pawns. `MaximumWhite`, `MaximumBlack` and `MaximumTotal`, each with a number, change \
     the limits of 8, 8 and 16.",
    &[
        "",
        "PionAdvers",
        "PionNeutre",
        "Berolina",
        "ParaSentinelles",
        "MaximumWhite 2 MaximumTotal 3",
    ],
)];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Pawn {
    Own,
    Adverse,
    Neutral,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Sentinelles {
    pawn: Pawn,
    para: bool,
    berolina: bool,
    most: [u32; 2],
    most_in_all: u32,
}

fn read(words: &mut Words<'_>) -> Result<Condition, Fault> {
    let mut rule = Sentinelles {
        pawn: Pawn::Own,
        para: false,
        berolina: false,
        most: [MOST_EACH; 2],
        most_in_all: MOST_IN_ALL,
    };
    let number =
        |words: &mut Words<'_>| words.number().ok_or_else(|| words.fault("a number must follow"));
    while let Some(word) = words.option(&WORDS) {
        match word {
            Word::Pawn(pawn) => rule.pawn = pawn,
            Word::Para => rule.para = true,
            Word::Berolina => rule.berolina = true,
            Word::MostFor(side) => rule.most[side] = number(words)?,
            Word::MostInAll => rule.most_in_all = number(words)?,
        }
    }
    Ok(Condition::new(rule))
}

impl Rule for Sentinelles {
    fn text(&self, _: Language) -> String {
        let [white, black] = self.most;
        let parts = [
            Some(if self.para { "ParaSentinelles" } else { "Sentinelles" }.to_owned()),
            self.berolina.then(|| "Berolina".into()),
            (self.pawn != Pawn::Own).then(|| WORDS[self.pawn as usize].0[0].into()),
            (self.most != [MOST_EACH; 2]).then(|| format!("{white}/{black}")),
            (self.most_in_all != MOST_IN_ALL).then(|| format!("//{}", self.most_in_all)),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn merged(&self, later: &Self) -> Option<Self> {
        Some(*later)
    }

    fn explanation(&self) -> Option<String> {
        let Self { most: [white, black], most_in_all, .. } = self;
        Some(format!(
            "A piece that moves leaves a {}pawn of {} behind, except on a promotion rank.{} None appears beyond {white} for White, {black} for Black or {most_in_all} in all{}.",
            if_so(self.berolina, "Berolina "),
            if self.pawn == Pawn::Adverse { "the other side" } else { "its side" },
            if_so(self.pawn == Pawn::Neutral, " That of a neutral piece is neutral."),
            if_so(self.para, ", nor for a side that has more than the other")
        ))
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let kind = match Catalogue::new().get("berolina-pawn").filter(|_| self.berolina) {
            Some(berolina) => rules.kind(&berolina),
            None => rules.kind(&Piece::PAWN),
        };
        let rule = *self;
        rules.effect(Stage::Board, move |state, turn| {
            let square = turn.candidate.from;
            let promotes = |side| state.rules.promotion_squares(side, kind).has(square);
            if !Side::BOTH.into_iter().any(promotes)
                && !state.rules.is_pawn(turn.mover.kind())
                && state.is_vacant(square)
                && let Some(colour) = rule.sentinel(state, turn, kind)
            {
                state.add(square, PackedUnit::new(kind, colour), Cause::Condition);
            }
            true
        });
        rules.possible_additions(move |rules| {
            let [white, black] = Side::BOTH.map(|side| rules.promotion_squares(side, kind));
            let neutral = (rule.pawn == Pawn::Neutral).then_some(Colour::Neutral);
            let colours = [Colour::White, Colour::Black].into_iter().chain(neutral);
            colours
                .map(|it| (PackedUnit::new(kind, it), rules.squares & !(white | black)))
                .collect()
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_ADDS_EFFECTS
    }
}

impl Sentinelles {
    /// The colour of the pawn that is left behind, unless a limit forbids one.
    fn sentinel<S: SquareSet>(
        &self,
        state: &State<'_, S>,
        turn: &Turn,
        kind: Kind,
    ) -> Option<Colour> {
        let side = if self.pawn == Pawn::Adverse { !turn.side } else { turn.side };
        let pawns = state.of_kind(kind);
        let count = |side| (pawns & state.units(side)).count();
        let taken = u32::from(turn.victim.is_some_and(|victim| victim.kind() == kind));
        let has_room = count(side) < self.most[side]
            && pawns.count() < self.most_in_all
            && !(self.para && count(side) > count(!side) + taken);
        let is_neutral = self.pawn == Pawn::Neutral && turn.mover.colour() == Colour::Neutral;
        has_room.then(|| if is_neutral { Colour::Neutral } else { side.into() })
    }
}
