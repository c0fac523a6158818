//! Magic squares: a unit that arrives on one changes colour.

use std::collections::BTreeSet;

use fairyland_grid::Square;

use super::prelude::*;
use super::wording::{TYPE_1, TYPE_2};

const MAGIC_SQUARES: Spelling = ["MagicSquares", "MagischeFelder", "CaseMagique"];
const MAGIC_CHESSBOARD: Spelling = ["MagicChessboard"; 3];

pub(super) const KEYWORDS: &[Keyword] = &[
    Keyword::new(
        MAGIC_SQUARES,
        "A unit that arrives on a magic square changes colour, unless it is royal.",
        |words| {
            let squares = words.squares()?.into_iter().collect();
            match words.option(&[(TYPE_1, true), (TYPE_2, false)]) {
                Some(false) => Err(words.fault("only Type1 of magic squares is supported")),
                _ => Ok(Condition::new(Magic { squares: Some(squares) })),
            }
        },
    )
    .taking("The squares, such as `d4e5`.", &["d1f1c3d4e4d5e5f6b8"]),
    Keyword::new(MAGIC_CHESSBOARD, "Every square is a magic square.", |_| {
        Ok(Condition::new(Magic { squares: None }))
    }),
];

#[derive(Debug, PartialEq)]
struct Magic {
    /// `None` for the whole board.
    squares: Option<BTreeSet<Square>>,
}

impl Recipe for Magic {
    fn text(&self, language: Language) -> String {
        let Some(squares) = &self.squares else { return spelt(&MAGIC_CHESSBOARD, language).into() };
        let mut squares = Vec::from_iter(squares);
        squares.sort_by_key(|square| (square.rank(), square.file()));
        let name = spelt(&MAGIC_SQUARES, language).to_owned();
        squares.iter().fold(name, |text, square| format!("{text} {square}"))
    }

    /// Several lists of squares are one rule, which the first installs.
    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        if rules.conditions::<Self>().next() != Some(self) {
            return Ok(());
        }
        let mut magic = S::EMPTY;
        for Self { squares } in rules.conditions() {
            magic |= if squares.is_none() { !S::EMPTY } else { S::EMPTY };
            for &square in squares.iter().flatten() {
                magic |= S::of(rules.sq(square)?);
            }
        }
        rules.effect(Stage::MoverColour, move |state, turn| {
            let swapped = (turn.candidate.form == Form::Swap).then_some(turn.candidate.to);
            for square in turn.plain_arrivals().chain(swapped).filter(|&square| magic.has(square)) {
                let man = state.man(square);
                if !man.is_royal() && man.colour() != Colour::Neutral {
                    state.replace(
                        square,
                        man.with_colour(man.colour().opposite()),
                        Cause::Condition,
                    );
                }
            }
            true
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_CHANGES_MOVERS.and(Guarantees::MOVERS_KEEP_KIND)
    }
}
