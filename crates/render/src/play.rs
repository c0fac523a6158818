//! What a page shows on a click: the steps of a panel's play, and where units can go.

use fairyland_grid::Square;

use crate::diagram::Cell;
use crate::{Diagram, Panel};

/// How a diagram differs from the one before it.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub parent: Option<usize>,
    pub changes: Vec<(Square, Cell)>,
    pub arrow: Option<[Square; 2]>,
    pub reaches: Vec<(Square, Vec<Square>)>,
}

/// A moment in the play of one panel, from which further steps go on.
#[derive(Clone, Debug)]
pub struct Frame {
    step: Option<usize>,
    diagram: Diagram,
}

impl Frame {
    /// The moment that the diagram of `panel` shows.
    pub fn start(panel: &Panel) -> Self {
        Self { step: None, diagram: panel.diagram.clone() }
    }

    /// Adds to the line of `panel`, whose frame this is, a move or a deduction that leads to the
    /// diagram `after`, which has the panel's size.
    pub fn step(&self, panel: &mut Panel, text: impl Into<String>, after: Diagram) -> Self {
        let size = panel.diagram.size;
        let cells = size.squares().zip(self.diagram.cells.iter().zip(&after.cells));
        let changed = cells.filter(|(_, (old, new))| old != new);
        let step = panel.steps.len();
        panel.steps.push(Step {
            parent: self.step.filter(|&parent| parent < step),
            changes: changed.map(|(square, (_, new))| (square, new.clone())).collect(),
            arrow: after.arrow.filter(|_| after.size == size),
            reaches: after.reaches.clone(),
        });
        panel.span(text.into(), Some(step));
        Self { step: Some(step), diagram: after }
    }
}

/// Sets the squares that a page shows when the unit on `from` is clicked.
pub fn set_reach(diagram: &mut Diagram, from: Square, targets: impl IntoIterator<Item = Square>) {
    let size = diagram.size;
    if size.contains(from) {
        let targets = targets.into_iter().filter(|&target| size.contains(target));
        diagram.reaches.push((from, targets.collect()));
    }
}
