//! Clauses, each watched on its first two literals.

use super::trail::{Conflict, Lit, Reason, Trail};

/// Learnt clauses that span no more decision levels than this are kept for good.
const TIGHT: u32 = 2;

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another literal of the clause. While it is true, the clause need not be read.
    blocker: Lit,
}

#[derive(Clone, Copy)]
struct Header {
    start: u32,
    length: u32,
    /// The number of decision levels that it spanned when learnt, or 0 if it is not learnt.
    glue: u32,
    /// The count of conflicts when it last took part in one.
    used: u64,
}

impl Header {
    fn range(self) -> std::ops::Range<usize> {
        self.start as usize..(self.start + self.length) as usize
    }
}

pub(super) struct Clauses {
    lits: Vec<Lit>,
    headers: Vec<Header>,
    watches: Vec<Vec<Watch>>,
}

impl Clauses {
    pub fn new(vars: usize) -> Self {
        Self { lits: Vec::new(), headers: Vec::new(), watches: vec![Vec::new(); 2 * vars] }
    }

    pub fn add(&mut self, lits: &[Lit], glue: u32, used: u64) -> u32 {
        let clause = self.headers.len() as u32;
        let (start, length) = (self.lits.len() as u32, lits.len() as u32);
        self.headers.push(Header { start, length, glue, used });
        self.lits.extend_from_slice(lits);
        self.watches[lits[0].index()].push(Watch { clause, blocker: lits[1] });
        self.watches[lits[1].index()].push(Watch { clause, blocker: lits[0] });
        clause
    }

    pub fn lits(&self, clause: u32) -> &[Lit] {
        &self.lits[self.headers[clause as usize].range()]
    }

    pub fn touch(&mut self, clause: u32, conflicts: u64) {
        self.headers[clause as usize].used = conflicts;
    }

    /// Draws the consequences of `falsified` having become false.
    pub fn propagate(&mut self, falsified: Lit, trail: &mut Trail) -> Result<(), Conflict> {
        if self.watches[falsified.index()].is_empty() {
            return Ok(());
        }
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        let mut result = Ok(());
        watches.retain_mut(|watch| {
            if trail.truth(watch.blocker) == Some(true) || result.is_err() {
                return true;
            }
            let lits = &mut self.lits[self.headers[watch.clause as usize].range()];
            if lits[0] == falsified {
                lits.swap(0, 1);
            }
            watch.blocker = lits[0];
            if trail.truth(lits[0]) == Some(true) {
                return true;
            }
            if let Some(other) = lits[2..].iter().position(|&lit| trail.truth(lit) != Some(false)) {
                lits.swap(1, other + 2);
                self.watches[lits[1].index()].push(*watch);
                return false;
            }
            result = trail.imply(lits[0], Reason::Clause(watch.clause));
            true
        });
        self.watches[falsified.index()] = watches;
        result
    }

    /// Forgets the staler half of the loose learnt clauses, and whatever facts have settled.
    ///
    /// Clauses are renumbered, so the trail must hold only facts, all of them propagated.
    pub fn reduce(&mut self, trail: &Trail) {
        let loose = self.headers.iter().filter(|header| header.glue > TIGHT);
        let mut uses: Vec<u64> = loose.map(|header| header.used).collect();
        uses.sort_unstable();
        let stale = uses.get(uses.len() / 2).copied().unwrap_or(0);
        self.watches.iter_mut().for_each(Vec::clear);
        let (lits, mut open) = (std::mem::take(&mut self.lits), Vec::new());
        for header in std::mem::take(&mut self.headers) {
            let lits = &lits[header.range()];
            let is_met = lits.iter().any(|&lit| trail.truth(lit) == Some(true));
            if !is_met && (header.glue <= TIGHT || header.used >= stale) {
                open.clear();
                open.extend(lits.iter().filter(|&&lit| trail.truth(lit).is_none()));
                self.add(&open, header.glue, header.used);
            }
        }
    }
}
