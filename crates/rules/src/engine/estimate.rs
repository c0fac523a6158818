//! Rough measures of a position, from the tables alone. They order moves, and prove nothing.

use fairyland_grid::internal::SquareSet;
use fairyland_pieces::Side;

use super::State;

impl<S: SquareSet> State<'_, S> {
    /// About how many legal moves `side` has.
    pub fn mobility(&self, side: Side) -> u32 {
        let exposure = self.king(side).map(|king| self.exposure(!side, king));
        let moves = |from| {
            let exposed = exposure.as_ref().map_or(S::EMPTY, |exposure| exposure.arrivals(from));
            (self.arrivals(side, from) & !exposed).count()
        };
        (self.units(side) & !self.royals()).iter().map(moves).sum::<u32>()
            + self.flights(side).count()
    }

    /// About where the king of `side` can go.
    pub fn flights(&self, side: Side) -> S {
        let flights =
            |king| self.arrivals(side, king).filter(|to| self.is_safe_for_king(side, king, to));
        self.king(side).map_or(S::EMPTY, flights)
    }
}
