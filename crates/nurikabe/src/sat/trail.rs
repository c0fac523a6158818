//! Literals, and the record of which are true and why.

use std::ops::Not;

pub(crate) type Var = u32;

/// The variable that is always false. It stands for whatever cannot be.
pub(crate) const NEVER: Var = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Lit(pub(super) u32);

impl Lit {
    #[inline]
    pub fn new(var: Var, value: bool) -> Self {
        Self(var << 1 | u32::from(!value))
    }

    #[inline]
    pub fn yes(var: Var) -> Self {
        Self::new(var, true)
    }

    #[inline]
    pub fn no(var: Var) -> Self {
        Self::new(var, false)
    }

    #[inline]
    pub fn var(self) -> Var {
        self.0 >> 1
    }

    #[inline]
    pub fn value(self) -> bool {
        self.0 & 1 == 0
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Why a literal holds. Causes are named by variable, since the trail knows their values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// It is a decision or, at level 0, a fact.
    Given,
    Clause(u32),
    Pair(Var, Var),
    /// The theory will work out the causes if asked. The tag is its own.
    Lazy(u8),
    /// A lazy reason that has been worked out, as a range of the analysis's `stored` causes.
    Stored(u32, u32),
}

/// A literal that is false, with the reason why it must be true.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conflict(pub Lit, pub Reason);

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub level: u32,
    pub time: u32,
    pub reason: Reason,
}

pub(crate) struct Trail {
    truths: Vec<Option<bool>>,
    pub(super) entries: Vec<Entry>,
    pub(super) lits: Vec<Lit>,
    /// Where each decision stands in `lits`.
    pub(super) starts: Vec<usize>,
}

impl Trail {
    #[inline]
    pub(super) fn new(vars: usize) -> Self {
        let entry = Entry { level: 0, time: 0, reason: Reason::Given };
        let mut trail = Self {
            truths: vec![None; 2 * vars],
            entries: vec![entry; vars],
            lits: Vec::with_capacity(vars),
            starts: Vec::new(),
        };
        trail.push(Lit::no(NEVER), Reason::Given);
        trail
    }

    #[inline]
    pub fn truth(&self, lit: Lit) -> Option<bool> {
        self.truths[lit.index()]
    }

    #[inline]
    pub fn value(&self, var: Var) -> Option<bool> {
        self.truth(Lit::yes(var))
    }

    /// The value that a variable had when the trail was `time` long.
    #[inline]
    pub fn value_at(&self, var: Var, time: u32) -> Option<bool> {
        self.value(var).filter(|_| self.time(var) < time)
    }

    /// The place on the trail of a variable that has a value.
    #[inline]
    pub fn time(&self, var: Var) -> u32 {
        self.entries[var as usize].time
    }

    #[inline]
    pub fn now(&self) -> u32 {
        self.lits.len() as u32
    }

    /// The time of the first decision. Everything earlier is a fact.
    #[inline]
    pub fn facts(&self) -> u32 {
        self.starts.first().map_or(self.now(), |start| *start as u32)
    }

    #[inline]
    pub fn level(&self) -> u32 {
        self.starts.len() as u32
    }

    #[inline]
    pub(super) fn level_of(&self, var: Var) -> u32 {
        self.entries[var as usize].level
    }

    /// The false literal of a variable that has a value.
    #[inline]
    pub(super) fn denial(&self, var: Var) -> Lit {
        Lit::new(var, self.value(var) == Some(false))
    }

    #[inline]
    pub fn imply(&mut self, lit: Lit, reason: Reason) -> Result<(), Conflict> {
        match self.truth(lit) {
            None => self.push(lit, reason),
            Some(true) => {}
            Some(false) => return Err(Conflict(lit, reason)),
        }
        Ok(())
    }

    #[inline]
    pub(super) fn push(&mut self, lit: Lit, reason: Reason) {
        self.truths[lit.index()] = Some(true);
        self.truths[(!lit).index()] = Some(false);
        self.entries[lit.var() as usize] = Entry { level: self.level(), time: self.now(), reason };
        self.lits.push(lit);
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Lit> {
        let lit = self.lits.pop()?;
        self.truths[lit.index()] = None;
        self.truths[(!lit).index()] = None;
        Some(lit)
    }
}
