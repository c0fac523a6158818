//! Rough measures of a position. They order moves, and prove nothing.

use fairyland_grid::internal::SquareSet;
use fairyland_pieces::Side;

use super::State;

impl<S: SquareSet> State<'_, S> {
    /// About how many legal moves `side` has.
    pub fn mobility(&mut self, side: Side) -> u32 {
        let king = self.king(side);
        let exposure = king.map(|king| self.exposure(!side, king));
        let safe = |from| exposure.as_ref().map_or(!S::EMPTY, |exposure| !exposure.arrivals(from));
        let others = self.units(side) & !self.royals();
        if self.rules.is_simple && !self.rules.selects(side) {
            let moves = others.iter().map(|from| (self.arrivals(side, from) & safe(from)).count());
            return moves.sum::<u32>() + self.flights(side).count();
        }
        let (is_checked, flights) = (self.in_check(side), self.flights(side));
        self.with_list(|state, list| {
            state.candidates(side, list);
            let arrivals = |from| match Some(from) == king {
                true => flights,
                false if is_checked => safe(from),
                false => !S::EMPTY,
            };
            list.iter().filter(|candidate| arrivals(candidate.from).has(candidate.to)).count()
                as u32
        })
    }

    /// About where the king of `side` can go.
    pub fn flights(&self, side: Side) -> S {
        let flights =
            |king| self.arrivals(side, king).filter(|to| self.is_safe_for_king(side, king, to));
        self.king(side).map_or(S::EMPTY, flights)
    }
}
