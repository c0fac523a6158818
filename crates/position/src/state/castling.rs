//! Orthodox castling, on an 8x8 board.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;

use crate::{Candidate, Form, MoveList, Royalty, Standard, State, Turn};

const KING_HOMES: [Sq; 2] = [4, 60];

impl<S: SquareSet> State<'_, S> {
    /// Counts the unit on `square` as having moved.
    #[inline(always)]
    pub fn revoke_castling(&mut self, square: Sq) {
        self.placement.rights.castling &= !self.rules.castling_bits[usize::from(square)];
    }

    /// Whether the king or rook on `square` counts as unmoved.
    #[inline]
    pub fn has_castling_right(&self, square: Sq) -> bool {
        self.rights.castling & self.rules.castling_bits[usize::from(square)] != 0
    }

    /// Counts the unit on `square` as unmoved, if it is a king or rook at home.
    #[inline]
    pub fn grant_castling(&mut self, square: Sq) {
        let bit = self.rules.castling_bits[usize::from(square)];
        if bit != 0 && self.is_at_home(square) {
            self.placement.rights.castling |= bit;
        }
    }

    /// Counts a royal unit of any kind as unmoved, if it stands on its king's square.
    pub(crate) fn grant_castling_to_royal_pieces(&mut self) {
        for (side, home) in Side::BOTH.into_iter().zip(KING_HOMES) {
            if self.king(side) == Some(home) {
                self.placement.rights.castling |= self.rules.castling_bits[usize::from(home)];
            }
        }
    }

    fn is_at_home(&self, square: Sq) -> bool {
        let (unit, side) =
            (self.unit_on(square), if square < 8 { Side::White } else { Side::Black });
        let is_king = square == KING_HOMES[side];
        let wanted = self.rules.standard(if is_king { Standard::King } else { Standard::Rook });
        let is_royal = is_king && self.rules.royalty != Royalty::NoKing;
        unit.belongs_to(side) && Some(unit.kind()) == wanted && unit.is_royal() == is_royal
    }

    /// Whether the unit on `square` is a king that castles without being royal.
    #[inline(always)]
    pub fn is_ordinary_king(&self, square: Sq) -> bool {
        self.rules.royalty == Royalty::NoKing
            && self.rules.place_of(self.unit_on(square).kind()) == Some(Standard::King)
    }

    /// Whether `side` still has the right to castle on either wing.
    #[inline(always)]
    pub fn may_castle(&self, side: Side) -> bool {
        let rights = self.rights.castling >> (3 * side as u8);
        rights & 1 != 0 && rights & 6 != 0
    }

    /// The castlings that `side` has the right to, however the squares between are held.
    pub fn castling_rights(&self, side: Side) -> impl Iterator<Item = Candidate> + use<S> {
        let (king, rights) = (KING_HOMES[side], self.rights.castling >> (3 * side as u8));
        let (power, able) =
            (self.unit_on(king).kind(), self.may_castle(side) && self.is_at_home(king));
        let wings = [(2, king + 2, [king + 3, king + 1]), (4, king - 2, [king - 4, king - 1])];
        wings.into_iter().filter(move |(bit, ..)| able && rights & bit != 0).map(
            move |(_, to, extra)| Candidate {
                extra,
                ..Candidate::new(Form::Castling, power, king, to)
            },
        )
    }

    /// The castlings with a clear way between king and rook. Check is not looked at.
    #[inline]
    pub(crate) fn open_castlings(&self, side: Side) -> impl Iterator<Item = Candidate> + use<S> {
        let occupied = self.occupied() | self.holes();
        self.castling_rights(side).filter(move |castling| {
            let (low, high) =
                (castling.from.min(castling.extra[0]), castling.from.max(castling.extra[0]));
            (occupied & S::of(high).minus(S::of(low + 1))).none()
        })
    }

    /// Appends the castlings of the king on `king` that pass no check on the way.
    pub fn add_castlings(&mut self, side: Side, king: Sq, list: &mut MoveList) {
        let hooks = &self.rules.hooks.castlings;
        if !self.may_castle(side) && hooks.is_empty() || self.is_castling_barred {
            return;
        }
        self.with_list(|state, castlings| {
            castlings.extend(state.open_castlings(side).filter(|castling| castling.from == king));
            hooks.iter().for_each(|hook| hook(state, side, king, castlings));
            if !castlings.is_empty() && state.moves_as_itself(side, king) && !state.in_check(side) {
                list.extend(castlings.iter().filter(|&&castling| state.may_cross(side, castling)));
            }
        });
    }

    /// Castling is among a king's own moves, so one that moves only as another kind has none.
    fn moves_as_itself(&mut self, side: Side, king: Sq) -> bool {
        let own = self.unit_on(king).kind();
        self.rules.hooks.powers.is_empty()
            || self.powers(side, king).iter().any(|power| power.kind == own)
    }

    /// Whether the king would not be in check if it moved to the square it crosses.
    fn may_cross(&mut self, side: Side, castling: Candidate) -> bool {
        let step = Candidate::new(Form::Quiet, castling.power, castling.from, castling.extra[1]);
        let step = Candidate { extra: CROSSING, ..step };
        self.trial(side, step, &mut |state, _| !state.in_check(side))
    }
}

/// Marks a quiet move, which has no other use for `extra`.
const CROSSING: [Sq; 2] = [0, 1];

impl Turn {
    /// Where the moving unit stands, and then its partner in castling.
    #[inline]
    pub fn arrivals(&self) -> impl Iterator<Item = Sq> + use<> {
        self.arrival.filter(|_| self.mover.is_royal()).into_iter().chain(self.plain_arrivals())
    }

    /// The same without a unit that set out royal.
    #[inline]
    pub fn plain_arrivals(&self) -> impl Iterator<Item = Sq> + use<> {
        let Candidate { form, extra, .. } = self.candidate;
        self.arrival
            .filter(|_| !self.mover.is_royal())
            .into_iter()
            .chain((form == Form::Castling).then_some(extra[1]))
    }

    /// Whether the move is a castling king's first step, tried only to look for check.
    #[inline]
    pub fn is_crossing(&self) -> bool {
        self.is_trial && self.candidate.form == Form::Quiet && self.candidate.extra == CROSSING
    }
}
