//! Mate and stalemate.

use fairyland_grid::internal::SquareSet;
use fairyland_pieces::Side;

use super::State;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Mate,
    Stalemate,
}

impl<S: SquareSet> State<'_, S> {
    /// Whether `side` has a legal move. A selection always leaves one, so it is not asked.
    #[inline]
    pub fn can_move(&mut self, side: Side) -> bool {
        if self.rules.is_simple {
            self.has_simple_move(side)
        } else {
            self.has_move_by_layers(side)
        }
    }

    /// Whether a rule has ended the play against `side`, whatever moves it has.
    #[inline]
    pub fn has_lost(&mut self, side: Side) -> bool {
        self.rules.hooks.has_lost.iter().any(|hook| hook(self, side))
    }

    fn has_move_by_layers(&mut self, side: Side) -> bool {
        if self.has_lost(side) {
            return false;
        }
        let units = self.units(side);
        // The king and the neutral units are the likeliest to answer a check.
        let (royals, neutrals) = (units & self.royals(), self.neutrals() & !self.royals());
        let mut in_order =
            royals.iter().chain(neutrals.iter()).chain((units ^ royals ^ neutrals).iter());
        self.with_list(|state, list| {
            in_order.any(|square| {
                list.clear();
                state.add_unit_candidates(side, square, list);
                list.iter().any(|&candidate| state.is_legal(side, candidate))
            })
        })
    }

    pub fn ending(&mut self, side: Side) -> Option<Ending> {
        if self.can_move(side) {
            return None;
        }
        let ending = if self.in_check(side) { Ending::Mate } else { Ending::Stalemate };
        self.judged(side, ending)
    }

    /// No rule makes a mate without a check.
    #[inline]
    pub fn is_mated(&mut self, side: Side) -> bool {
        self.in_check(side)
            && !self.can_move(side)
            && self.judged(side, Ending::Mate) == Some(Ending::Mate)
    }

    #[inline]
    pub fn is_stalemated(&mut self, side: Side) -> bool {
        self.ending(side) == Some(Ending::Stalemate)
    }

    #[inline]
    fn judged(&mut self, side: Side, ending: Ending) -> Option<Ending> {
        self.rules.hooks.ending.iter().try_fold(ending, |so_far, hook| hook(self, side, so_far))
    }
}
