//! Conditions that change the board, or which ways over it are open.

pub(crate) mod alice;
pub(crate) mod bichrom_chess;
pub(crate) mod cylinder;
pub(crate) mod edge_mover;
pub(crate) mod grid;
pub(crate) mod holes;
pub(crate) mod imitator;
pub(crate) mod monochrom_chess;
pub(crate) mod revolving;
pub(crate) mod role_exchange;
pub(crate) mod wormholes;

use crate::prelude::*;

const HAS_HOLES: Property = Property::new("makes holes in the board");
const HAS_MARKERS: Property = Property::new("has markers that move on the board");
/// Of an attribute.
pub(crate) const IS_A_PLACE: Property = Property::new("says where a unit stands");
