//! Definitions that are given together.

use std::collections::HashSet;

use fairyland_source::Fault;

use super::MOST_DEFINITIONS;
use crate::language::names_in;
use crate::{Catalogue, Definition};

/// Defines several pieces, which may name one another in any order.
///
/// # Errors
/// The index of the first faulty definition, and its fault.
pub fn define_all(
    catalogue: &mut Catalogue,
    definitions: &[(&str, &Definition)],
) -> Result<(), (usize, Fault)> {
    let mut waiting: Vec<usize> = (0..definitions.len().min(MOST_DEFINITIONS + 1)).collect();
    let words: Vec<HashSet<String>> = waiting
        .iter()
        .map(|&at| names_in(definitions[at].1.text()).map(str::to_lowercase).collect())
        .collect();
    let names: Vec<String> = waiting.iter().map(|&at| definitions[at].0.to_lowercase()).collect();
    while let Some(&first) = waiting.first() {
        let is_ready = |&at: &usize| {
            waiting.iter().all(|&other| other == at || !words[at].contains(&names[other]))
        };
        // Pieces with codes of their own go first, so that no made-up code takes one.
        let ready = waiting.iter().copied().filter(is_ready);
        let Some(next) = ready.min_by_key(|&at| definitions[at].1.codes.is_none()) else {
            return Err((
                first,
                Fault::unplaced("these pieces are defined by one another, in a circle"),
            ));
        };
        let (name, definition) = definitions[next];
        catalogue.define(name, definition).map_err(|fault| (next, fault))?;
        waiting.retain(|&at| at != next);
    }
    Ok(())
}
