//! Pieces that turn into one another, for the conditions that change a unit's kind.

use crate::prelude::*;
use crate::wording::names;

/// A ring of pieces that the user gave: each turns into the next, and the last into the first.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cycle(Vec<Piece>);

impl Cycle {
    /// Takes piece codes, if any follow. The first may be repeated at the end.
    pub(crate) fn read(words: &mut Words<'_>) -> Result<Option<Self>, Fault> {
        let mut pieces = words.pieces();
        if pieces.len() > 1 && pieces.first() == pieces.last() {
            pieces.pop();
        }
        if pieces.len() == 1 {
            return Err(words.fault("a sequence needs two pieces or more"));
        }
        if let Some(at) = (0..pieces.len()).find(|&at| pieces[..at].contains(&pieces[at])) {
            return Err(words.fault(format!("the sequence has the {} twice", pieces[at])));
        }
        let first = (0..pieces.len()).min_by_key(|&at| listing_order(&pieces[at]));
        Ok(first.map(|first| {
            pieces.rotate_left(first);
            Self(pieces)
        }))
    }

    /// For example `Q->S->B->R->Q`.
    pub(crate) fn text(&self, language: Language) -> String {
        let ring = self.0.iter().chain(&self.0[..1]);
        ring.map(|piece| piece.code(language)).collect::<Vec<_>>().join("->")
    }
}

/// The pieces of a given cycle, or else of the usual one, with the first again at the end.
pub(crate) fn in_words(cycle: Option<&Cycle>) -> String {
    let usual = [Piece::KNIGHT, Piece::BISHOP, Piece::ROOK, Piece::QUEEN];
    let pieces = cycle.map_or(&usual[..], |cycle| &cycle.0);
    format!("{}, {}", names(pieces), pieces[0])
}

/// Where Popeye puts a piece when it prints a list of them.
pub(crate) fn listing_order(piece: &Piece) -> usize {
    let orthodox =
        [Piece::KING, Piece::PAWN, Piece::QUEEN, Piece::KNIGHT, Piece::ROOK, Piece::BISHOP];
    orthodox.iter().position(|known| known == piece).unwrap_or(orthodox.len())
}

/// Takes a list of piece codes, which must not be empty.
pub(crate) fn read_pieces(words: &mut Words<'_>) -> Result<Vec<Piece>, Fault> {
    let mut pieces = Vec::new();
    for piece in words.pieces() {
        pieces.extend((!pieces.contains(&piece)).then_some(piece));
    }
    if pieces.is_empty() {
        return Err(words.fault("a list of piece codes must follow"));
    }
    pieces.sort_by_key(listing_order);
    Ok(pieces)
}

/// A word, and then the codes of `pieces`.
pub(crate) fn with_codes(word: &str, pieces: &[Piece], language: Language) -> String {
    pieces.iter().fold(word.to_owned(), |text, piece| text + " " + piece.code(language))
}

/// What each kind turns into.
#[derive(Clone, Copy)]
pub(crate) struct Successors([Option<Kind>; MOST_KINDS]);

impl Successors {
    /// Declares that on this occasion a unit turns into its successor, if it has one.
    pub(crate) fn declare<S: SquareSet>(&self, rules: &mut Builder<S>, occasion: Occasion) {
        let successors = *self;
        rules.outcomes(occasion, move |_, _, unit, at| {
            vec![(successors.of(unit.kind()).map_or(unit, |kind| unit.with_kind(kind)), S::of(at))]
        });
    }

    /// Round `cycle`, or else from knight to bishop, rook, queen and knight again.
    pub(crate) fn chameleon<S: SquareSet>(rules: &mut Builder<S>, cycle: Option<&Cycle>) -> Self {
        use Standard::{Bishop, Knight, Queen, Rook};
        let mut kinds: Vec<Kind> = match cycle {
            Some(Cycle(pieces)) => pieces.iter().map(|piece| rules.kind(piece)).collect(),
            None => [Knight, Bishop, Rook, Queen].map(|place| rules.standard_kind(place)).into(),
        };
        kinds.push(kinds[0]);
        Self::along(&kinds)
    }

    /// Up or down the ladder of pawn, knight, bishop, rook and queen.
    pub(crate) fn einstein<S: SquareSet>(rules: &mut Builder<S>, upwards: bool) -> Self {
        use Standard::{Bishop, Knight, Pawn, Queen, Rook};
        let mut kinds = [Pawn, Knight, Bishop, Rook, Queen].map(|place| rules.standard_kind(place));
        if !upwards {
            kinds.reverse();
        }
        Self::along(&kinds)
    }

    /// Between queen and knight, and between rook and bishop.
    pub(crate) fn norsk<S: SquareSet>(rules: &mut Builder<S>) -> Self {
        use Standard::{Bishop, Knight, Queen, Rook};
        let mut successors = [None; MOST_KINDS];
        for (one, other) in [(Queen, Knight), (Knight, Queen), (Rook, Bishop), (Bishop, Rook)] {
            successors[rules.standard_kind(one).index()] = Some(rules.standard_kind(other));
        }
        Self(successors)
    }

    fn along(kinds: &[Kind]) -> Self {
        let mut successors = [None; MOST_KINDS];
        for pair in kinds.windows(2).filter(|pair| pair[0] != pair[1]) {
            successors[pair[0].index()] = Some(pair[1]);
        }
        Self(successors)
    }

    #[inline]
    pub(crate) fn of(&self, kind: Kind) -> Option<Kind> {
        self.0[kind.index()]
    }

    /// Turns the unit on `square` into its successor, if it has one.
    #[inline]
    pub(crate) fn advance<S: SquareSet>(&self, state: &mut State<'_, S>, square: Sq, cause: Cause) {
        let unit = state.unit_on(square);
        if let Some(next) = self.of(unit.kind()) {
            state.replace(square, unit.with_kind(next), cause);
        }
    }
}
