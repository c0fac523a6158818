//! The cells that a region cannot do without: the cut vertices of its graph.

use super::causes::{BRIDGE, CUT_OFF, ROOM};
use super::graph::{Graph, Region};
use crate::sat::{Conflict, Lit, Reason, Trail, Var};

/// A cell on the path of the depth-first walk.
#[derive(Clone, Copy)]
struct Visit {
    var: Var,
    side: u8,
    /// Whether a true cell is at or below this one.
    has_member: bool,
    /// The earliest cell that one at or below this one is beside.
    low: u32,
    /// How many cells below this one are reached only through it.
    dependants: u32,
}

pub(super) struct Cuts {
    /// When each cell was first visited. Times up to the start of a walk mean "not yet".
    times: Vec<u32>,
    clock: u32,
    path: Vec<Visit>,
    bridges: Vec<Var>,
    /// Open cells, each with the number of cells that would be lost with it.
    losses: Vec<(Var, u32)>,
}

impl Cuts {
    pub fn new(vars: usize) -> Self {
        let (path, bridges, losses) = Default::default();
        Self { times: vec![0; vars], clock: 0, path, bridges, losses }
    }

    /// Asserts the cells without which the region would fall apart or lack room.
    pub fn force(
        &mut self,
        graph: &Graph,
        region: &Region,
        trail: &mut Trail,
    ) -> Result<(), Conflict> {
        let Some(&root) = region.roots().first() else { return Ok(()) };
        if self.clock > u32::MAX / 2 {
            self.times.fill(0);
            self.clock = 0;
        }
        let start = self.clock;
        self.bridges.clear();
        self.losses.clear();
        for &root in region.roots() {
            if self.times[root as usize] <= start {
                self.walk(graph, region, root, start, trail);
            }
        }
        let is_lost = |var: &&Var| self.times[**var as usize] <= start;
        if let Some(&lost) = region.members.iter().find(is_lost) {
            return Err(Conflict(Lit::no(lost), Reason::Lazy(CUT_OFF)));
        }
        let room = self.clock - start;
        let size = region.size.unwrap_or(0);
        if room < size {
            return Err(Conflict(Lit::no(root), Reason::Lazy(ROOM)));
        }
        for &var in &self.bridges {
            trail.imply(Lit::yes(var), Reason::Lazy(BRIDGE))?;
        }
        for &(var, _) in self.losses.iter().filter(|(_, loss)| room - loss < size) {
            trail.imply(Lit::yes(var), Reason::Lazy(ROOM))?;
        }
        // An island has lost such cells already, when its reach was measured.
        if region.clues == 0 {
            for &var in region.candidates.iter().filter(is_lost) {
                trail.imply(Lit::no(var), Reason::Lazy(CUT_OFF))?;
            }
        }
        Ok(())
    }

    fn enter(&mut self, region: &Region, var: Var, trail: &Trail) -> Visit {
        self.clock += 1;
        self.times[var as usize] = self.clock;
        // Each clue of a shared region anchors what hangs on it.
        let low = if region.is_clue(var) { 0 } else { self.clock };
        Visit { var, side: 0, has_member: trail.value(var).is_some(), low, dependants: 0 }
    }

    fn walk(&mut self, graph: &Graph, region: &Region, root: Var, start: u32, trail: &Trail) {
        let mut here = self.enter(region, root, trail);
        loop {
            let next = graph.paths(here.var).get(usize::from(here.side)).copied();
            here.side += 1;
            match next {
                Some(next) if trail.value(next) == Some(false) => {}
                Some(next) if self.times[next as usize] > start => {
                    here.low = here.low.min(self.times[next as usize]);
                }
                Some(next) => {
                    self.path.push(here);
                    here = self.enter(region, next, trail);
                }
                None => {
                    let Some(parent) = self.path.pop() else { return };
                    here = self.leave(here, parent, trail);
                }
            }
        }
    }

    fn leave(&mut self, child: Visit, mut parent: Visit, trail: &Trail) -> Visit {
        if trail.value(child.var).is_none() {
            self.losses.push((child.var, child.dependants + 1));
        }
        if child.low >= self.times[parent.var as usize] {
            parent.dependants += self.clock + 1 - self.times[child.var as usize];
            if child.has_member && trail.value(parent.var).is_none() {
                self.bridges.push(parent.var);
            }
        }
        parent.low = parent.low.min(child.low);
        parent.has_member |= child.has_member;
        parent
    }
}
