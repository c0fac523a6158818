//! Which moves to try first: those that have lately succeeded at the same depth.

use fairyland_rules::internal::Candidate;

const KILLERS: usize = 4;

#[derive(Default)]
pub(super) struct MoveOrder {
    /// By ply, the latest first.
    killers: Vec<[Candidate; KILLERS]>,
}

impl MoveOrder {
    pub(super) fn arrange(&self, ply: usize, list: &mut [Candidate]) {
        let mut placed = 0;
        for killer in self.killers.get(ply).into_iter().flatten() {
            if let Some(at) = list[placed..]
                .iter()
                .position(|other| (other.from, other.to) == (killer.from, killer.to))
            {
                list.swap(placed, placed + at);
                placed += 1;
            }
        }
    }

    pub(super) fn reward(&mut self, ply: usize, candidate: Candidate) {
        if self.killers.len() <= ply {
            self.killers.resize(ply + 1, Default::default());
        }
        let killers = &mut self.killers[ply];
        let at = killers.iter().position(|killer| *killer == candidate).unwrap_or(KILLERS - 1);
        killers[..=at].rotate_right(1);
        killers[0] = candidate;
    }
}
