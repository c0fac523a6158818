use fairyland_grid::{Ground, Size, Square, Terrain};

/// The colour a figure is drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Shade {
    /// Upper case in text.
    White,
    /// Lower case in text.
    Black,
    /// Half black in a picture, and after `=` in text.
    Neutral,
}

/// A unit as it is drawn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Figure {
    pub(crate) name: String,
    pub(crate) code: String,
    pub(crate) shade: Shade,
    pub(crate) badge: String,
}

impl Figure {
    /// A figure of the piece `name`, which chooses its artwork. `code` stands for it in text.
    pub fn new(name: impl Into<String>, code: impl Into<String>, shade: Shade) -> Self {
        Self { name: name.into(), code: code.into(), shade, badge: String::new() }
    }

    /// Adds a letter or two that pictures show beside the figure, such as `r` for royal.
    #[must_use]
    pub fn with_badge(self, badge: impl Into<String>) -> Self {
        Self { badge: badge.into(), ..self }
    }
}

/// A way to draw the eye to a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// The square that is spoken of: `[ ]` in text.
    Focus,
    /// A square that can be moved to: `*` in text.
    Move,
    /// A square that can be captured on: `( )` in text.
    Capture,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Cell {
    pub ground: Option<Ground>,
    pub clue: Option<String>,
    pub figure: Option<Figure>,
    pub mark: Option<Mark>,
}

/// A board or a grid and what stands on it. Whatever is set on a square outside it is not drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    pub(crate) size: Size,
    pub(crate) chequered: bool,
    pub(crate) cells: Vec<Cell>,
    pub(crate) arrow: Option<[Square; 2]>,
    pub(crate) reaches: Vec<(Square, Vec<Square>)>,
}

impl Diagram {
    /// An empty chequered board.
    pub fn chess(size: Size) -> Self {
        Self { chequered: true, ..Self::grid(size) }
    }

    /// An empty ruled grid, each cell neither land nor water as yet.
    pub fn grid(size: Size) -> Self {
        let cells = vec![Cell::default(); size.area()];
        Self { size, chequered: false, cells, arrow: None, reaches: Vec::new() }
    }

    /// Makes a square land or water.
    pub fn set_ground(&mut self, square: Square, ground: Ground) {
        self.edit(square, |cell| cell.ground = Some(ground));
    }

    /// Makes every square land or water.
    pub fn set_terrain(&mut self, terrain: &Terrain) {
        for square in self.size.squares() {
            self.edit(square, |cell| cell.ground = terrain.ground(square));
        }
    }

    /// Writes a Nurikabe clue on a square.
    pub fn set_clue(&mut self, square: Square, clue: impl Into<String>) {
        self.edit(square, |cell| cell.clue = Some(clue.into()));
    }

    /// Stands a figure on a square.
    pub fn put(&mut self, square: Square, figure: Figure) {
        self.edit(square, |cell| cell.figure = Some(figure));
    }

    /// Takes the figure off a square.
    pub fn remove(&mut self, square: Square) {
        self.edit(square, |cell| cell.figure = None);
    }

    /// The figure on a square.
    pub fn figure(&self, square: Square) -> Option<&Figure> {
        self.size.contains(square).then(|| self.cell(square).figure.as_ref()).flatten()
    }

    /// Marks a square.
    pub fn mark(&mut self, square: Square, mark: Mark) {
        self.edit(square, |cell| cell.mark = Some(mark));
    }

    /// Sets the move that pictures show as an arrow.
    pub fn set_arrow(&mut self, from: Square, to: Square) {
        let fits = from != to && self.size.contains(from) && self.size.contains(to);
        self.arrow = fits.then_some([from, to]);
    }

    fn edit(&mut self, square: Square, change: impl FnOnce(&mut Cell)) {
        if self.size.contains(square) {
            change(&mut self.cells[self.size.index(square)]);
        }
    }

    pub(crate) fn cell(&self, square: Square) -> &Cell {
        &self.cells[self.size.index(square)]
    }
}

/// The letters that name a file.
pub(crate) fn file_name(file: u8) -> String {
    let mut name = Square::new(file, 0).to_string();
    name.pop();
    name
}
