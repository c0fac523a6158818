//! The variables, and how they lie beside each other.

use std::ops::Range;

use crate::sat::{NEVER, Trail, Var};

/// The index of the sea among the regions.
pub(super) const SEA: usize = 0;

/// One region's claim to one cell.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// The same region's claims to the right, above, to the left and below.
    pub links: [Var; 4],
    /// The cell, named by the sea's claim to it.
    pub cell: Var,
    pub region: u32,
}

pub(super) struct Region {
    pub vars: Range<Var>,
    /// How many of the first `vars` are clues.
    pub clues: usize,
    pub size: Option<u32>,
    /// The true variables, in the order of the trail. The clues come first.
    pub members: Vec<Var>,
    /// The variables that still mattered when the facts were last looked at.
    pub candidates: Vec<Var>,
}

impl Region {
    pub fn new(vars: Range<Var>, clues: usize, size: Option<u32>) -> Self {
        Self { candidates: vars.clone().collect(), vars, clues, size, members: Vec::new() }
    }

    /// Where the region grows from: its clues, or the sea's first cell.
    #[inline]
    pub fn roots(&self) -> &[Var] {
        &self.members[..self.clues.max(1).min(self.members.len())]
    }

    #[inline]
    pub fn is_clue(&self, var: Var) -> bool {
        var < self.vars.start + self.clues as Var
    }
}

pub(super) struct Graph {
    pub nodes: Vec<Node>,
    /// The links that walks follow. They skip water that has been [merged](Self::merge_sea).
    paths: Vec<[Var; 4]>,
    /// The islands' variables, sorted by cell.
    claims: Vec<Var>,
    starts: Vec<u32>,
}

impl Graph {
    pub fn new(nodes: Vec<Node>, area: usize) -> Self {
        let mut starts = vec![0; area + 2];
        nodes[area + 1..].iter().for_each(|node| starts[node.cell as usize] += 1);
        (1..starts.len()).for_each(|cell| starts[cell] += starts[cell - 1]);
        let mut claims = vec![NEVER; nodes.len() - area - 1];
        for (var, node) in nodes.iter().enumerate().skip(area + 1) {
            starts[node.cell as usize] -= 1;
            claims[starts[node.cell as usize] as usize] = var as Var;
        }
        Self { paths: nodes.iter().map(|node| node.links).collect(), nodes, claims, starts }
    }

    #[inline]
    pub fn links(&self, var: Var) -> [Var; 4] {
        self.nodes[var as usize].links
    }

    #[inline]
    pub fn paths(&self, var: Var) -> &[Var; 4] {
        &self.paths[var as usize]
    }

    /// The islands' variables for a cell.
    #[inline]
    pub fn claims(&self, cell: Var) -> &[Var] {
        &self.claims[self.starts[cell as usize] as usize..self.starts[cell as usize + 1] as usize]
    }

    /// Merges neighbours that are water for a fact, so that walks cost only what is unsolved.
    ///
    /// The trail must hold only facts.
    pub fn merge_sea(&mut self, sea: &mut Region, trail: &Trail) {
        let Some(&root) = sea.members.first() else { return };
        sea.members.retain(|&var| var == root || !self.merge(var, trail));
        let is_merged = |var: Var| var != root && self.paths[var as usize] == [var; 4];
        sea.candidates.retain(|&var| trail.value(var) != Some(false) && !is_merged(var));
    }

    /// Hands a cell's paths to water beside it, if that leaves no more than four.
    fn merge(&mut self, var: Var, trail: &Trail) -> bool {
        let own = self.paths[var as usize];
        'hosts: for host in own.into_iter().filter(|&host| trail.value(host) == Some(true)) {
            let (mut joined, mut count) = ([NEVER; 4], 0);
            for next in self.paths[host as usize].into_iter().chain(own) {
                let is_gone = next == var || next == host || trail.value(next) == Some(false);
                if !is_gone && !joined.contains(&next) {
                    let Some(slot) = joined.get_mut(count) else { continue 'hosts };
                    (*slot, count) = (next, count + 1);
                }
            }
            for next in own {
                let back = self.paths[next as usize].iter_mut().filter(|back| **back == var);
                back.for_each(|back| *back = host);
            }
            (self.paths[host as usize], self.paths[var as usize]) = (joined, [var; 4]);
            return true;
        }
        false
    }
}
