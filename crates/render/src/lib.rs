//! Terminal diagrams of chess boards and Nurikabe grids. This crate knows no rule: it draws what
//! it is given.
//!
//! ```
//! use fairyland_render::{Diagram, Figure, Shade};
//!
//! let mut diagram = Diagram::chess("2x1".parse()?);
//! diagram.put("b1".parse()?, Figure::new("king", "K", Shade::Black));
//! assert_eq!(diagram.to_text(), "1  .  k\n   a  b\n");
//! # Ok::<(), fairyland_grid::Error>(())
//! ```

mod diagram;
mod terminal;

pub use diagram::{Diagram, Figure, Mark, Shade};
