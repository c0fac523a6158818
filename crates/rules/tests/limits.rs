//! Setups at the limits.

use fairyland_grid::{Board, Size};
use fairyland_pieces::{Catalogue, Side};
use fairyland_rules::{Error, Position, Setup, Unit};
use pretty_assertions::assert_eq;

/// The built-in pieces that have the largest tables on a 16x16 cylinder.
const HEAVIEST: [&str; 9] = [
    "double-rookhopper",
    "greater-treehopper",
    "double-grasshopper",
    "double-bishophopper",
    "leo",
    "marguerite",
    "march-hare",
    "lion",
    "dolphin",
];

fn refusal(side: usize, names: &[&str]) -> Option<Error> {
    let size = Size::new(side, side).unwrap();
    let mut setup = Setup::new(Board::new(size).into_cylinder());
    let unit = |name: &&str| Unit::new(Side::White, Catalogue::new().get(name).unwrap());
    setup.units.extend(size.squares().zip(names.iter().map(unit)));
    Position::new(&setup, Side::White).err()
}

#[test]
fn the_tables_of_a_problem_have_a_total() {
    assert_eq!(refusal(8, &HEAVIEST), None);
    assert_eq!(refusal(16, &HEAVIEST[..7]), None);
    assert_eq!(refusal(16, &HEAVIEST), Some(Error::TablesTooLarge));
}
