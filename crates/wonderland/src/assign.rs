//! Giving each board a different piece of the set.

use std::collections::HashMap;

/// The most that the product of (copies + 1) over the pieces of a set may be: 20 different ones.
pub(crate) const MOST_SUBSETS: u64 = 1 << 20;

/// How many different subsets a set has, given the copies of each of its pieces.
pub(crate) fn subsets(copies: &[usize]) -> u64 {
    copies.iter().fold(1, |product, &copies| product.saturating_mul(copies as u64 + 1))
}

/// The counts stop at `u128::MAX`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Count {
    pub assignments: u128,
    pub solutions: u128,
}

/// A piece for a board, and which of its squares there, both by index.
pub(crate) type Choice = (usize, usize);

pub(crate) struct Assigner<'a> {
    /// For each board and each piece, how many squares work.
    squares: &'a [Vec<usize>],
    /// The copies of each piece that no earlier board has taken.
    left: Vec<usize>,
    /// What one copy of each piece adds to the key of a subset.
    weights: Vec<u64>,
    counts: HashMap<u64, Count>,
}

impl<'a> Assigner<'a> {
    pub fn new(squares: &'a [Vec<usize>], copies: &[usize]) -> Self {
        let weights = (0..copies.len()).map(|piece| subsets(&copies[..piece])).collect();
        Self { squares, left: copies.to_vec(), weights, counts: HashMap::new() }
    }

    pub fn count(&mut self) -> Count {
        self.count_from(0, 0)
    }

    /// The first `most` solutions, in order of board, piece and square.
    pub fn solutions(&mut self, most: usize) -> Vec<Vec<Choice>> {
        let mut found = Vec::new();
        self.list(&mut Vec::new(), 0, most, &mut found);
        found
    }

    /// Calls `visit` with each piece that `board` can take, and the key with that piece taken.
    fn each_piece(&mut self, board: usize, key: u64, mut visit: impl FnMut(&mut Self, usize, u64)) {
        for piece in 0..self.left.len() {
            if self.left[piece] > 0 && self.squares[board][piece] > 0 {
                self.left[piece] -= 1;
                visit(self, piece, key + self.weights[piece]);
                self.left[piece] += 1;
            }
        }
    }

    fn count_from(&mut self, board: usize, key: u64) -> Count {
        if board == self.squares.len() {
            return Count { assignments: 1, solutions: 1 };
        }
        if let Some(&known) = self.counts.get(&key) {
            return known;
        }
        let mut total = Count::default();
        self.each_piece(board, key, |this, piece, key| {
            let rest = this.count_from(board + 1, key);
            let solutions = rest.solutions.saturating_mul(this.squares[board][piece] as u128);
            total.solutions = total.solutions.saturating_add(solutions);
            total.assignments = total.assignments.saturating_add(rest.assignments);
        });
        self.counts.insert(key, total);
        total
    }

    fn list(
        &mut self,
        so_far: &mut Vec<Choice>,
        key: u64,
        most: usize,
        found: &mut Vec<Vec<Choice>>,
    ) {
        let board = so_far.len();
        if found.len() == most || self.count_from(board, key).solutions == 0 {
            return;
        }
        if board == self.squares.len() {
            return found.push(so_far.clone());
        }
        self.each_piece(board, key, |this, piece, key| {
            for square in 0..this.squares[board][piece] {
                so_far.push((piece, square));
                this.list(so_far, key, most, found);
                so_far.pop();
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn one_assignment_may_have_several_squares() {
        let squares = [vec![1, 2], vec![1, 0]];
        let mut assigner = Assigner::new(&squares, &[1, 1]);
        assert_eq!(assigner.count(), Count { assignments: 1, solutions: 2 });
        assert_eq!(assigner.solutions(9), [[(1, 0), (0, 0)], [(1, 1), (0, 0)]]);
    }

    #[test]
    fn copies_are_interchangeable_and_pieces_may_be_left_over() {
        let squares = [vec![1, 1], vec![1, 1]];
        assert_eq!(Assigner::new(&squares, &[2, 1]).count().assignments, 3);
    }

    #[test]
    fn solutions_are_counted_without_being_listed() {
        let squares = vec![vec![10; 12]; 12];
        let mut assigner = Assigner::new(&squares, &[1; 12]);
        assert_eq!(assigner.count().solutions, 479_001_600 * 10u128.pow(12));
        assert_eq!(assigner.solutions(1000).len(), 1000);
    }
}
