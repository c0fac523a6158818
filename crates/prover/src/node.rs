//! The trees that a solution is made of.

use std::sync::Arc;

use fairyland_rules::Move;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

/// What a move means for the solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Mark {
    /// It solves a problem in which the sides oppose each other.
    Key,
    /// It nearly does.
    Try,
    /// It is a defence that has no answer.
    Refutation,
    /// In reflex play, it reaches the goal for the wrong side, and cannot be avoided.
    Forced,
}

/// A move and the play after it.
// A cooked problem has hundreds of thousands, so a node is kept to 32 bytes and shares its move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    played: Arc<Move>,
    /// The threats, and then the moves that follow.
    branches: Box<[Node]>,
    threats: u32,
    pub(crate) check: bool,
    pub(crate) goal: bool,
    pub(crate) mark: Option<Mark>,
    zugzwang: bool,
}

impl Node {
    /// The move.
    pub fn played(&self) -> &Move {
        &self.played
    }

    /// Whether it gives check.
    pub fn is_check(&self) -> bool {
        self.check
    }

    /// Whether it reaches the goal, and so ends the play.
    pub fn is_goal(&self) -> bool {
        self.goal
    }

    /// What it means for the solution.
    pub fn mark(&self) -> Option<Mark> {
        self.mark
    }

    /// Whether threats were looked for after it, and there are none.
    pub fn is_zugzwang(&self) -> bool {
        self.zugzwang
    }

    /// What the same side would play next, if it could.
    pub fn threats(&self) -> &[Node] {
        &self.branches[..self.threats as usize]
    }

    /// The moves after it: the other side's, or in a series the same side's. A try's refutations
    /// come last.
    pub fn next(&self) -> &[Node] {
        &self.branches[self.threats as usize..]
    }

    /// The number of lines from this move to an end, threats aside.
    pub fn lines(&self) -> usize {
        self.next().iter().map(Self::lines).sum::<usize>().max(1)
    }

    /// A move with nothing after it.
    pub(crate) fn new(played: Arc<Move>, check: bool) -> Self {
        let branches = Box::default();
        Self { played, branches, threats: 0, check, goal: false, mark: None, zugzwang: false }
    }

    pub(crate) fn with_goal(self, goal: bool) -> Self {
        Self { goal, ..self }
    }

    pub(crate) fn with_mark(self, mark: Mark) -> Self {
        Self { mark: Some(mark), ..self }
    }

    pub(crate) fn with_next(self, next: Vec<Node>) -> Self {
        self.with_sequel((Vec::new(), false, next))
    }

    pub(crate) fn with_sequel(self, (threats, zugzwang, next): Sequel) -> Self {
        let count = threats.len() as u32;
        // Shrinking a list in place would leave its tail as a gap that little else fits.
        let branches = threats.into_iter().chain(next);
        let mut exact = Vec::with_capacity(branches.size_hint().0);
        exact.extend(branches);
        Self { threats: count, zugzwang, branches: exact.into(), ..self }
    }

    /// The move alone, and the play that came after it.
    pub(crate) fn split(mut self) -> (Self, Sequel) {
        let mut next = std::mem::take(&mut self.branches).into_vec();
        let threats = next.drain(..self.threats as usize).collect();
        let play = (threats, self.zugzwang, next);
        (Self { threats: 0, zugzwang: false, ..self }, play)
    }

    /// The number of moves in its tree.
    pub(crate) fn size(&self) -> usize {
        1 + self.branches.iter().map(Self::size).sum::<usize>()
    }

    /// Keeps the first `most` lines, which is at least 1.
    pub(crate) fn truncate(&mut self, mut most: usize) {
        let mut kept = self.threats as usize;
        while most > 0 && kept < self.branches.len() {
            self.branches[kept].truncate(most);
            most -= self.branches[kept].lines();
            kept += 1;
        }
        if kept < self.branches.len() {
            self.branches = std::mem::take(&mut self.branches).into_iter().take(kept).collect();
        }
    }
}

/// What follows a move: the threats, whether there is zugzwang, and the next moves.
pub(crate) type Sequel = (Vec<Node>, bool, Vec<Node>);

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut node = serializer.serialize_struct("Node", 7)?;
        node.serialize_field("move", self.played())?;
        node.serialize_field("check", &self.check)?;
        node.serialize_field("goal", &self.goal)?;
        node.serialize_field("mark", &self.mark)?;
        node.serialize_field("zugzwang", &self.zugzwang)?;
        node.serialize_field("threats", self.threats())?;
        node.serialize_field("next", self.next())?;
        node.end()
    }
}
