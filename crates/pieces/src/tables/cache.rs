use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use fairyland_grid::internal::SquareSet;
use fairyland_grid::{Board, Size};
use rustc_hash::FxHashMap;

use super::Table;
use crate::{Error, Piece, Side};

/// The most pairs of tables kept. A composer tries endless terrains.
const CAPACITY: usize = 256;

type Pair<S> = [Arc<Table<S>>; 2];

struct Compiled<S> {
    /// The board, if its terrain matters to the piece.
    only_for: Option<Board>,
    tables: Pair<S>,
}

type Shelves<S> = FxHashMap<(Piece, Size, bool), Vec<Compiled<S>>>;

/// Tables that are compiled once and shared between problems and threads.
#[derive(Default)]
pub struct TableCache<S> {
    shelves: Mutex<Shelves<S>>,
}

impl<S: SquareSet> TableCache<S> {
    /// The tables of `piece` on `board`, by side.
    pub fn get(&self, piece: &Piece, board: &Board) -> Result<Pair<S>, Error> {
        let key = (piece.clone(), board.size(), board.is_cylinder());
        let fits = |known: &&Compiled<S>| known.only_for.as_ref().is_none_or(|only| only == board);
        if let Some(known) = self.lock().get(&key).and_then(|shelf| shelf.iter().rfind(fits)) {
            return Ok(known.tables.clone());
        }
        let program = piece.program();
        piece.check_board(&program, board)?;
        let compile = |side| match Table::new(&program, board, side) {
            Ok(table) => Ok(Arc::new(table)),
            Err(_) => Err(Error::TooIntricate(piece.name().into())),
        };
        let white = compile(Side::White)?;
        let black = if program.is_sided() { compile(Side::Black)? } else { Arc::clone(&white) };
        let (tables, only_for) = ([white, black], program.needs_terrain().then(|| board.clone()));
        let mut shelves = self.lock();
        if shelves.values().map(Vec::len).sum::<usize>() >= CAPACITY {
            shelves.clear();
        }
        shelves.entry(key).or_default().push(Compiled { only_for, tables: tables.clone() });
        Ok(tables)
    }

    fn lock(&self) -> MutexGuard<'_, Shelves<S>> {
        self.shelves.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
