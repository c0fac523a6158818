//! A finished task in a form that can be saved, and read back on another day or machine.

use fairyland_pieces::Catalogue;
use fairyland_rules::internal::StoredMove;
use fairyland_source::internal::limits;
use serde::{Deserialize, Serialize};

use crate::job::Job;
use crate::schedule::TaskResult;
use crate::{Mark, Node};

/// No line is longer than an introduction and a series with a parry after each move.
const DEEPEST: u32 = 3 * limits::MOVES + 2;

/// What one task found.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredResult {
    task: usize,
    /// How many tasks there are, and this one's first move: a job that differs is another job.
    tasks: usize,
    first: Option<String>,
    /// Empty if nothing was found. Otherwise the task's own counts, and then its trees, each move
    /// before its threats and its continuations. A flat list keeps long series from nesting.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    found: Option<(Branches, Vec<StoredNode>)>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Branches {
    zugzwang: bool,
    threats: usize,
    next: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct StoredNode {
    #[serde(rename = "move")]
    played: StoredMove,
    check: bool,
    goal: bool,
    mark: Option<Mark>,
    branches: Branches,
}

impl StoredResult {
    /// The stored form of a finished task of `job`.
    pub fn new(job: &Job<'_>, result: &TaskResult) -> Self {
        let mut nodes = Vec::new();
        let branches = flatten(result.zugzwang, &result.threats, &result.moves, &mut nodes);
        let found = (branches.zugzwang || !nodes.is_empty()).then_some((branches, nodes));
        let (task, tasks) = (result.task, job.tasks().len());
        Self { task, tasks, first: first_move(job, task), found }
    }

    /// The result again, unless it is malformed or belongs to no task of `job`.
    pub fn restore(&self, job: &Job<'_>, catalogue: &Catalogue) -> Option<TaskResult> {
        let mut result = TaskResult::new(self.task, job.tasks().get(self.task)?.section);
        if let Some((branches, nodes)) = &self.found {
            let mut nodes = nodes.iter();
            result.threats = trees(&mut nodes, branches.threats, DEEPEST, catalogue)?;
            result.moves = trees(&mut nodes, branches.next, DEEPEST, catalogue)?;
            result.zugzwang = branches.zugzwang;
        }
        result.complete = true;
        let is_same = self.tasks == job.tasks().len() && self.first == first_move(job, self.task);
        is_same.then_some(result)
    }
}

fn first_move(job: &Job<'_>, task: usize) -> Option<String> {
    job.first_move(&job.tasks()[task]).map(|first| first.played.to_string())
}

fn flatten(zugzwang: bool, threats: &[Node], next: &[Node], out: &mut Vec<StoredNode>) -> Branches {
    for node in threats.iter().chain(next) {
        let Node { check, goal, mark, zugzwang, .. } = *node;
        let branches = Branches { zugzwang, threats: node.threats.len(), next: node.next.len() };
        out.push(StoredNode { played: StoredMove::new(&node.played), check, goal, mark, branches });
        flatten(zugzwang, &node.threats, &node.next, out);
    }
    Branches { zugzwang, threats: threats.len(), next: next.len() }
}

fn trees(
    nodes: &mut std::slice::Iter<'_, StoredNode>,
    count: usize,
    depth: u32,
    catalogue: &Catalogue,
) -> Option<Vec<Node>> {
    let mut tree = || {
        let &StoredNode { ref played, check, goal, mark, branches } = nodes.next()?;
        let threats = trees(nodes, branches.threats, depth.checked_sub(1)?, catalogue)?;
        let next = trees(nodes, branches.next, depth - 1, catalogue)?;
        let (played, zugzwang) = (played.restore(catalogue)?, branches.zugzwang);
        Some(Node { played, check, goal, mark, zugzwang, threats, next })
    };
    (0..count).map(|_| tree()).collect()
}
