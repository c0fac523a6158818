//! From the journal to records that own their data.

use std::collections::BTreeMap;

use fairyland_grid::Square;
use fairyland_grid::internal::SquareSet;
use fairyland_pieces::Side;

use super::{Candidate, Entry, Man, State};
use crate::{Cause, Change, Effect, Move, Unit};

impl<S: SquareSet> State<'_, S> {
    /// The record of the move just played.
    pub fn report(&mut self, side: Side, played: Candidate) -> Move {
        let mover = self.effects().iter().find_map(|entry| match *entry {
            Entry::Shift {
                man, cause: Cause::Move | Cause::Castling | Cause::Relocation, ..
            }
            | Entry::Swap { men: [man, _], cause: Cause::Move, .. } => Some(man),
            _ => None,
        });
        let mut record = Move {
            side,
            unit: self.rules.unit(mover.unwrap_or(Man::NONE)),
            from: self.rules.square(played.from),
            to: self.rules.square(played.to),
            effects: self.effects().iter().filter_map(|&entry| self.effect(entry)).collect(),
        };
        self.rules.hooks.on_report.iter().for_each(|hook| hook(self, &mut record));
        record
    }

    fn effect(&self, entry: Entry) -> Option<Effect> {
        let (at, unit) = (|square| self.rules.square(square), |man| self.rules.unit(man));
        let (change, cause) = match entry {
            Entry::Shift { from, to, man, cause } => {
                (Change::Shift { from: at(from), to: at(to), unit: unit(man) }, cause)
            }
            Entry::Remove { square, man, cause } => {
                (Change::Remove { square: at(square), unit: unit(man) }, cause)
            }
            Entry::Add { square, man, cause } => {
                (Change::Add { square: at(square), unit: unit(man) }, cause)
            }
            Entry::Swap { squares, men, cause } => {
                (Change::Swap { squares: squares.map(at), units: men.map(unit) }, cause)
            }
            Entry::Replace { square, before, after, cause } => (
                Change::Replace { square: at(square), before: unit(before), after: unit(after) },
                cause,
            ),
            Entry::Remember { .. } => return None,
        };
        Some(Effect { change, cause })
    }

    pub fn report_units(&self) -> BTreeMap<Square, Unit> {
        self.occupied()
            .iter()
            .map(|square| (self.rules.square(square), self.rules.unit(self.man(square))))
            .collect()
    }
}
