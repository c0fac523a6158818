//! The engine: compiled rules, and a position on which moves are played and taken back.
//!
//! There are two ways to the legal moves. The general one (`generate`, `play`) asks every layer of
//! hooks, and tests a move by playing it. Where the rules guarantee that only occupancy matters,
//! `simple` tells the same moves from the tables without playing them.

mod builder;
mod candidate;
mod castling;
mod checkers;
mod ending;
mod estimate;
mod exposure;
mod flights;
mod generate;
mod guarantees;
mod hooks;
mod journal;
mod man;
mod observe;
mod placement;
mod play;
mod recall;
mod report;
mod rules;
mod select;
mod shortlist;
mod sieve;
mod simple;
mod spare;
mod state;
mod turn;
mod workshop;

pub use builder::Builder;
pub use candidate::{Candidate, Form, MoveList};
pub use checkers::Checkers;
pub use ending::Ending;
pub use guarantees::Guarantees;
pub use hooks::{Inquiry, Power, PowerStep, Powers, Skip, Stage};
pub use journal::Entry;
pub use man::{Kind, MOST_KINDS, Man};
pub use observe::Sight;
pub use placement::{Placement, Slot};
pub use rules::{Rules, Standard};
pub use shortlist::Aim;
pub use state::State;
pub use turn::Turn;
pub use workshop::{AnyRules, Context, Workshop};
