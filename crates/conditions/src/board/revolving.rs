//! Revolving boards: all of the board, or its centre, turns by a quarter after a move.

use crate::prelude::*;

const BOARD: Spelling = ["ActuatedRevolvingBoard"; 3];
const CENTRE: Spelling = ["ActuatedRevolvingCentre"; 3];

pub(crate) const BOARD_KEYWORDS: &[Keyword] = &[Keyword::new(
    BOARD,
    "After each move all units turn a quarter clockwise round the middle of the board.",
    |_| Ok(Condition::new(Revolving::Board)),
)];

pub(crate) const CENTRE_KEYWORDS: &[Keyword] = &[Keyword::new(
    CENTRE,
    "After each move from or to one of the four central squares, the units on them turn a quarter \
     clockwise.",
    |_| Ok(Condition::new(Revolving::Centre)),
)];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Revolving {
    Board,
    Centre,
}

impl Rule for Revolving {
    fn text(&self, language: Language) -> String {
        spelt(if *self == Self::Board { &BOARD } else { &CENTRE }, language).into()
    }

    fn conflicts(&self) -> Vec<Property> {
        [super::HAS_HOLES]
            .into_iter()
            .chain((*self == Self::Board).then_some(super::HAS_MARKERS))
            .collect()
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let (is_whole, size) = (*self == Self::Board, rules.setup.board.size());
        let (width, height) = (size.width(), size.height());
        let fits = if is_whole { width == height } else { width % 2 == 0 && height % 2 == 0 };
        let name = self.text(Language::English);
        if !fits {
            return Err(Error::Undefined(format!("{name} is not defined on a {size} board")));
        }
        if !is_uniform(&rules.setup.board) {
            return Err(Error::Undefined(format!(
                "{name} is not defined on a board with terrain or holes"
            )));
        }
        let (corner, side) =
            if is_whole { ((0, 0), width) } else { ((width / 2 - 1, height / 2 - 1), 2) };
        let rings = rings(side).map(|ring| {
            ring.map(|(file, rank)| size.index(Square::new(corner.0 + file, corner.1 + rank)) as Sq)
        });
        let rings: Vec<_> = rings.collect();
        let turned = rings.clone();
        rules.outcomes(Occasion::Bystander, move |_, _, unit, at| {
            let ring = turned.iter().find(|ring| ring.contains(&at));
            vec![(unit, ring.map_or(S::of(at), |&ring| S::from_squares(ring)))]
        });
        rules.effect(Stage::Last, move |state, turn| {
            let Candidate { from, to, .. } = turn.candidate;
            if turn.is_crossing()
                || !is_whole && !rings[0].contains(&from) && !rings[0].contains(&to)
            {
                return true;
            }
            let follow = |square| {
                let next = |ring: &[Sq; 4]| {
                    Some(ring[(ring.iter().position(|&at| at == square)? + 1) % 4])
                };
                rings.iter().find_map(next).unwrap_or(square)
            };
            turn.arrival = turn.arrival.map(follow);
            // In the centre a pawn that has been turned away can still be taken where it passed.
            match state.en_passant() {
                Some((passer, marks)) if !is_whole => {
                    state.offer_en_passant(follow(passer), [marks.lowest(), marks.highest()]);
                }
                _ => state.withdraw_en_passant(),
            }
            rings.iter().for_each(|ring| turn_ring(state, ring, Cause::Implied));
            true
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_ADDS_EFFECTS
    }
}

/// Whether a unit may stand on every square, wherever a turn takes it.
pub(super) fn is_uniform(board: &Board) -> bool {
    board.terrain().is_none() && board.holes().is_empty()
}

/// The files and ranks of a square area, in fours: each goes to the next by a quarter turn.
fn rings(side: u8) -> impl Iterator<Item = [(u8, u8); 4]> {
    let last = side - 1;
    let quarter =
        (0..side / 2).flat_map(move |file| (0..side.div_ceil(2)).map(move |rank| (file, rank)));
    quarter.map(move |(x, y)| [(x, y), (y, last - x), (last - x, last - y), (last - y, x)])
}

/// Takes what stands on each square of `ring` to the next, and from the last to the first.
pub(super) fn turn_ring<S: SquareSet>(state: &mut State<'_, S>, ring: &[Sq], cause: Cause) {
    let Some(gap) = ring.iter().position(|&square| !state.occupied().has(square)) else {
        return ring[1..].iter().for_each(|&square| state.swap(ring[0], square, cause));
    };
    for behind in (1..ring.len()).rev() {
        let [from, to] = [behind, behind + 1].map(|steps| ring[(gap + steps) % ring.len()]);
        if state.occupied().has(from) {
            state.shift(from, to, cause);
        }
    }
}
