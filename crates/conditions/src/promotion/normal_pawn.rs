//! Pawns that may leave their first rank.

use crate::prelude::*;

const NORMAL_PAWN: Spelling = ["NormalPawn", "NormalBauern", "PionNormale"];
/// The guards by which the pieces of the catalogue keep a pawn on its first rank from moving.
const GUARDS: [&str; 2] = ["!rank(1) ", "!rank(-1) "];

pub(crate) const ADMITS_FIRST_RANK: Property =
    Property::new("lets a pawn end a move on its first rank");

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    NORMAL_PAWN,
    "A pawn on its first rank steps and captures as it does elsewhere.",
    |_| Ok(Condition::new(NormalPawn)),
)];

#[derive(Debug, PartialEq)]
struct NormalPawn;

impl Rule for NormalPawn {
    fn text(&self, language: Language) -> String {
        spelt(&NORMAL_PAWN, language).into()
    }

    fn properties(&self) -> Vec<Property> {
        vec![ADMITS_FIRST_RANK]
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        free_first_ranks(rules, |_| true);
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_CONFIGURES
    }
}

/// Gives the `chosen` pieces their pawn's moves from the first rank too, unless a rule has given
/// them other moves already. Returns those that it changes.
pub(crate) fn free_first_ranks<S: SquareSet>(
    rules: &mut Builder<S>,
    chosen: fn(&Piece) -> bool,
) -> Vec<Piece> {
    let is_guarded = |piece: &Piece| GUARDS.iter().any(|guard| piece.definition().contains(guard));
    let pieces: Vec<_> = Catalogue::new()
        .iter()
        .filter(|it| is_guarded(it) && chosen(it) && !rules.is_redefined(it))
        .collect();
    for piece in &pieces {
        let freed =
            GUARDS.iter().fold(piece.definition().to_owned(), |it, guard| it.replace(guard, ""));
        rules.redefine(piece, &freed);
    }
    pieces
}
