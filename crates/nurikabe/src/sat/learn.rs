//! From a conflict to a clause that prevents it.

use super::trail::{Conflict, Lit, Reason, Var};
use super::{Solver, Theory};

/// How far back the causes of a literal are followed to show that a clause can do without it.
const DEEPEST: u32 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// In the clause, resolved away, or implied by the clause's other literals.
    Covered,
    Needed,
}

pub(super) struct Analysis {
    marks: Vec<Mark>,
    marked: Vec<Var>,
    /// A stack of the causes being looked at.
    causes: Vec<Var>,
    clause: Vec<Lit>,
    /// The causes that the theory has given for literals still on the trail.
    stored: Vec<Var>,
    stored_for: Vec<(Var, u8)>,
}

impl Analysis {
    pub fn new(vars: usize) -> Self {
        Self {
            marks: vec![Mark::Unseen; vars],
            marked: Vec::new(),
            causes: Vec::new(),
            clause: Vec::new(),
            stored: Vec::new(),
            stored_for: Vec::new(),
        }
    }

    fn mark(&mut self, var: Var, mark: Mark) {
        self.marks[var as usize] = mark;
        self.marked.push(var);
    }
}

/// The most causes that are kept for reuse.
const MOST_STORED: usize = 1 << 18;

impl<T: Theory> Solver<T> {
    /// Learns a clause, jumps back and asserts it. Returns false if the facts alone conflict.
    pub(super) fn learn(&mut self, Conflict(lit, reason): Conflict) -> bool {
        self.conflicts += 1;
        self.trouble = Some(lit.var());
        if self.trail.level() == 0 {
            return false;
        }
        self.analysis.causes.clear();
        self.analysis.causes.push(lit.var());
        self.push_causes(lit, reason, self.trail.now());
        // A theory may notice a conflict some levels after it arose.
        let levels = self.analysis.causes.iter().map(|&var| self.trail.level_of(var));
        let level = levels.max().unwrap_or(0);
        if level == 0 {
            return false;
        }
        self.backtrack(level);
        let mut clause = std::mem::take(&mut self.analysis.clause);
        self.resolve(&mut clause);
        self.minimise(&mut clause);
        self.tidy();
        self.assert(&mut clause);
        self.analysis.clause = clause;
        self.order.decay();
        true
    }

    fn push_causes(&mut self, lit: Lit, reason: Reason, time: u32) {
        let Analysis { causes, stored, .. } = &mut self.analysis;
        match reason {
            Reason::Given => {}
            Reason::Pair(first, second) => causes.extend([first, second]),
            Reason::Clause(clause) => {
                let vars = self.clauses.lits(clause).iter().map(|lit| lit.var());
                causes.extend(vars.filter(|&var| var != lit.var()));
            }
            Reason::Stored(start, end) => causes.extend(&stored[start as usize..end as usize]),
            Reason::Lazy(tag) => self.theory.explain(lit, tag, &self.trail, time, causes),
        }
    }

    /// Pushes the causes of a variable's value, keeping any that the theory had to work out.
    fn expand(&mut self, var: Var) {
        let entry = self.trail.entries[var as usize];
        let base = self.analysis.causes.len();
        self.push_causes(!self.trail.denial(var), entry.reason, entry.time);
        if let Reason::Lazy(tag) = entry.reason {
            let Analysis { causes, stored, stored_for, .. } = &mut self.analysis;
            let start = stored.len() as u32;
            stored.extend(&causes[base..]);
            stored_for.push((var, tag));
            self.trail.entries[var as usize].reason = Reason::Stored(start, stored.len() as u32);
        }
    }

    /// Replaces causes of the latest level by their own, until one is left. It comes first.
    fn resolve(&mut self, clause: &mut Vec<Lit>) {
        clause.clear();
        let (mut pending, mut time) = (0, self.trail.lits.len());
        loop {
            while let Some(var) = self.analysis.causes.pop() {
                let level = self.trail.level_of(var);
                if level == 0 || self.analysis.marks[var as usize] != Mark::Unseen {
                    continue;
                }
                self.analysis.mark(var, Mark::Covered);
                self.order.bump(var);
                if level == self.trail.level() {
                    pending += 1;
                } else {
                    clause.push(self.trail.denial(var));
                }
            }
            time -= 1;
            while self.analysis.marks[self.trail.lits[time].var() as usize] == Mark::Unseen {
                time -= 1;
            }
            let lit = self.trail.lits[time];
            pending -= 1;
            if pending == 0 {
                return clause.insert(0, !lit);
            }
            if let Reason::Clause(used) = self.trail.entries[lit.var() as usize].reason {
                self.clauses.touch(used, self.conflicts);
            }
            self.expand(lit.var());
        }
    }

    fn minimise(&mut self, clause: &mut Vec<Lit>) {
        let first = clause[0];
        let levels = clause.iter().fold(0, |set, lit| set | self.level_bit(lit.var()));
        clause.retain(|&lit| lit == first || !self.follows(lit.var(), levels, 0));
    }

    fn level_bit(&self, var: Var) -> u64 {
        1 << (self.trail.level_of(var) % 64)
    }

    /// Whether the value of `var` follows from the literals already in the clause.
    fn follows(&mut self, var: Var, levels: u64, depth: u32) -> bool {
        let reason = self.trail.entries[var as usize].reason;
        if reason == Reason::Given || depth > DEEPEST {
            return false;
        }
        let base = self.analysis.causes.len();
        self.expand(var);
        let follows = (base..self.analysis.causes.len()).all(|index| {
            let cause = self.analysis.causes[index];
            match self.analysis.marks[cause as usize] {
                Mark::Covered => true,
                Mark::Needed => false,
                Mark::Unseen if self.trail.level_of(cause) == 0 => true,
                Mark::Unseen => {
                    let follows = self.level_bit(cause) & levels != 0
                        && self.follows(cause, levels, depth + 1);
                    self.analysis.mark(cause, if follows { Mark::Covered } else { Mark::Needed });
                    follows
                }
            }
        });
        self.analysis.causes.truncate(base);
        follows
    }

    fn tidy(&mut self) {
        let Analysis { marks, marked, stored, stored_for, .. } = &mut self.analysis;
        marked.drain(..).for_each(|var| marks[var as usize] = Mark::Unseen);
        if stored.len() > MOST_STORED {
            stored.clear();
            // Newest first, since a variable may have been explained more than once.
            for (var, tag) in stored_for.drain(..).rev() {
                let reason = &mut self.trail.entries[var as usize].reason;
                if matches!(reason, Reason::Stored(..)) {
                    *reason = Reason::Lazy(tag);
                }
            }
        }
    }

    fn assert(&mut self, clause: &mut [Lit]) {
        let level = |lit: &Lit| self.trail.level_of(lit.var());
        clause[1..].sort_by_key(|lit| std::cmp::Reverse(level(lit)));
        let glue = clause.chunk_by(|a, b| level(a) == level(b)).count() as u32;
        self.backtrack(clause.get(1).map_or(0, level));
        let reason = match clause {
            [_] => Reason::Given,
            _ => Reason::Clause(self.clauses.add(clause, glue, self.conflicts)),
        };
        self.trail.push(clause[0], reason);
    }
}
