//! The `fairyland` command: arguments, files, progress and exit status. No rule lives here.
//!
//! This crate offers no library. To solve from Rust, use `fairyland-prover`, `fairyland-nurikabe`
//! or `fairyland-wonderland`.

mod chess;
mod commands;
mod drawing;
mod drop_in;
mod failure;
mod grids;
mod input;
mod interrupt;
mod kind;
mod output;
mod session;
mod start;
mod wording;

/// For the binary and the fuzz targets. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::chess::ledger::read_saved_work;
    pub use crate::start::run;
}
