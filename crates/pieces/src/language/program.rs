//! A [`Path`] written out as the instructions of a finite automaton.

use super::{Action, Guard, Path, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Step(Step),
    Guard(Guard, bool),
    Act(Action),
    /// Goes on both at the next instruction and at this one.
    Fork(usize),
    Jump(usize),
    Fail,
    End,
}

#[derive(Debug)]
pub(crate) struct Program {
    pub(crate) ops: Vec<Op>,
}

impl Program {
    pub(crate) fn new(path: &Path) -> Self {
        let mut program = Self { ops: Vec::new() };
        program.write(path);
        program.ops.push(Op::End);
        program
    }

    fn write(&mut self, path: &Path) {
        match path {
            Path::Step(step) => self.ops.push(Op::Step(*step)),
            Path::Guard(guard, holds) => self.ops.push(Op::Guard(*guard, *holds)),
            Path::Act(action) => self.ops.push(Op::Act(*action)),
            Path::Named(path) => self.write(path),
            Path::Sequence(parts) => parts.iter().for_each(|part| self.write(part)),
            Path::Choice(options) => self.write_choice(options),
            Path::Repeat { path, least, most } => self.write_repeat(path, *least, *most),
        }
    }

    fn write_choice(&mut self, options: &[Path]) {
        let Some((last, others)) = options.split_last() else { return self.ops.push(Op::Fail) };
        let mut exits = Vec::new();
        for option in others {
            let fork = self.leave_gap();
            self.write(option);
            exits.push(self.leave_gap());
            self.ops[fork] = Op::Fork(self.ops.len());
        }
        self.write(last);
        exits.into_iter().for_each(|exit| self.ops[exit] = Op::Jump(self.ops.len()));
    }

    fn write_repeat(&mut self, path: &Path, least: u8, most: Option<u8>) {
        (0..least).for_each(|_| self.write(path));
        let mut forks = Vec::new();
        for _ in 0..most.map_or(1, |most| most - least) {
            forks.push(self.leave_gap());
            self.write(path);
        }
        if most.is_none() {
            self.ops.push(Op::Jump(forks[0]));
        }
        forks.into_iter().for_each(|fork| self.ops[fork] = Op::Fork(self.ops.len()));
    }

    fn leave_gap(&mut self) -> usize {
        self.ops.push(Op::Fail);
        self.ops.len() - 1
    }

    /// The first instruction from `at` that is not a jump.
    pub(crate) fn past_jumps(&self, mut at: usize) -> usize {
        while let Op::Jump(target) = self.ops[at] {
            at = target;
        }
        at
    }

    /// Whether, from instruction `start`, anything asks about the step before it makes another.
    pub(crate) fn needs_heading(&self, start: usize) -> bool {
        let (mut seen, mut open) = (vec![false; self.ops.len()], vec![start]);
        while let Some(at) = open.pop() {
            if std::mem::replace(&mut seen[at], true) {
                continue;
            }
            match self.ops[at] {
                Op::Step(step) if step.is_relative() => return true,
                Op::Guard(Guard::Rim, _) => return true,
                Op::Step(_) | Op::Fail | Op::End => {}
                Op::Guard(..) | Op::Act(_) => open.push(at + 1),
                Op::Fork(other) => open.extend([at + 1, other]),
                Op::Jump(target) => open.push(target),
            }
        }
        false
    }

    pub(crate) fn asks(&self, wanted: impl Fn(Guard) -> bool) -> bool {
        self.ops.iter().any(|op| matches!(op, Op::Guard(guard, _) if wanted(*guard)))
    }

    pub(crate) fn needs_terrain(&self) -> bool {
        self.asks(|guard| matches!(guard, Guard::Land | Guard::Water))
    }

    /// Whether White and Black can differ in their moves.
    pub(crate) fn is_sided(&self) -> bool {
        self.ops.iter().any(|op| matches!(op, Op::Step(Step::Forward(_) | Step::Exact(_))))
            || self.asks(|g| {
                matches!(g, Guard::OwnHalf | Guard::Rank(_) | Guard::Ahead | Guard::Behind)
            })
    }
}
