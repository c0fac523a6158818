//! What a picture holds: a title, panels and a legend.

use fairyland_grid::Square;

use crate::atlas::Atlas;
use crate::diagram::Cell;
use crate::{Diagram, Error, Figure, html, layout, png, svg};

/// One picture or page. Every text in it is shown as it is, and never read as markup.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub(crate) title: String,
    pub(crate) notes: Vec<String>,
    pub(crate) panels: Vec<Panel>,
    pub(crate) legend: Vec<Entry>,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub figure: Option<Figure>,
    pub name: String,
    pub description: String,
}

impl Sheet {
    /// An empty sheet.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), notes: Vec::new(), panels: Vec::new(), legend: Vec::new() }
    }

    /// Adds a paragraph under the title.
    pub fn note(&mut self, text: impl Into<String>) {
        self.notes.push(text.into());
    }

    /// Adds a panel.
    pub fn push(&mut self, panel: Panel) {
        self.panels.push(panel);
    }

    /// Adds a piece, or with no figure a rule, to the legend, unless `name` is there already.
    pub fn explain(&mut self, figure: Option<Figure>, name: &str, description: &str) {
        if self.legend.iter().all(|entry| entry.name != name) {
            self.legend.push(Entry { figure, name: name.into(), description: description.into() });
        }
    }

    /// The sheet as an SVG document.
    pub fn to_svg(&self) -> String {
        let mut atlas = Atlas::default();
        svg::document(&self.title, &layout::sheet(self, &mut atlas), &atlas)
    }

    /// The sheet as a PNG image, at twice the SVG's size unless that is very large.
    ///
    /// # Errors
    /// If the sheet is too large for an image.
    pub fn to_png(&self) -> Result<Vec<u8>, Error> {
        let mut atlas = Atlas::default();
        png::encode(&layout::sheet(self, &mut atlas), &atlas)
    }

    /// The sheet as one HTML page that needs no other file, and plays its panels' steps.
    pub fn to_html(&self) -> String {
        html::page(self)
    }
}

/// A diagram with its heading, its captions and its lines of play.
#[derive(Clone, Debug)]
pub struct Panel {
    pub(crate) heading: String,
    pub(crate) diagram: Diagram,
    pub(crate) captions: Vec<String>,
    pub(crate) lines: Vec<Line>,
    pub(crate) steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub depth: usize,
    /// Each text, with the step that clicking it shows.
    pub spans: Vec<(String, Option<usize>)>,
}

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

impl Panel {
    /// A panel that shows `diagram`.
    pub fn new(heading: impl Into<String>, diagram: Diagram) -> Self {
        let (captions, lines, steps) = Default::default();
        Self { heading: heading.into(), diagram, captions, lines, steps }
    }

    /// Adds a paragraph under the diagram.
    pub fn caption(&mut self, text: impl Into<String>) {
        self.captions.push(text.into());
    }

    /// The moment that the panel's diagram shows.
    pub fn start(&self) -> Frame {
        Frame { step: None, diagram: self.diagram.clone() }
    }

    /// Starts a line of play, indented `depth` times.
    pub fn line(&mut self, depth: usize) {
        self.lines.push(Line { depth, spans: Vec::new() });
    }

    /// Adds words to the line, after a space.
    pub fn text(&mut self, text: impl Into<String>) {
        self.span(text.into(), None);
    }

    /// Adds to the line a move or a deduction that leads from `before`, a frame of this panel, to
    /// the diagram `after`, which has the panel's size.
    pub fn step(&mut self, before: &Frame, text: impl Into<String>, after: Diagram) -> Frame {
        let cells = self.diagram.size.squares().zip(before.diagram.cells.iter().zip(&after.cells));
        let changed = cells.filter(|(_, (old, new))| old != new);
        let step = self.steps.len();
        self.steps.push(Step {
            parent: before.step.filter(|&parent| parent < step),
            changes: changed.map(|(square, (_, new))| (square, new.clone())).collect(),
            arrow: after.arrow.filter(|_| after.size == self.diagram.size),
            reaches: after.reaches.clone(),
        });
        self.span(text.into(), Some(step));
        Frame { step: Some(step), diagram: after }
    }

    fn span(&mut self, text: String, step: Option<usize>) {
        match self.lines.last_mut() {
            Some(line) => line.spans.push((text, step)),
            None => self.lines.push(Line { depth: 0, spans: vec![(text, step)] }),
        }
    }
}
