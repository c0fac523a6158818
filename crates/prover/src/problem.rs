use fairyland_grid::Stop;
use fairyland_rules::Setup;

use crate::Stipulation;

/// A diagram, what is to be done with it, and what to show.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The diagram and its conditions.
    pub setup: Setup,
    /// The stipulation.
    pub stipulation: Stipulation,
    /// The options.
    pub options: Options,
}

impl Problem {
    /// A problem with the default options.
    pub fn new(setup: Setup, stipulation: Stipulation) -> Self {
        Self { setup, stipulation, options: Options::default() }
    }
}

/// Whether the colours also, or only, play each other's roles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Duplex {
    /// As stipulated.
    #[default]
    Off,
    /// As stipulated, and then with the roles exchanged.
    Both,
    /// Only with the roles exchanged.
    Half,
}

/// What to look for besides the solutions, and how much of them to show.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Show the threats and variations after each key.
    pub variations: bool,
    /// Leave out threats, and show every defence.
    pub no_threat: bool,
    /// Leave out variations that are shorter than the stipulation allows.
    pub no_short_variations: bool,
    /// Show tries that have up to this many refutations.
    pub refutations: u32,
    /// Also solve with the other side to move.
    pub set_play: bool,
    /// The key has been played: show the play after it.
    pub post_key_play: bool,
    /// In self and reflex play, White may also reach the goal itself.
    pub quodlibet: bool,
    /// Whether the colours change roles.
    pub duplex: Duplex,
    /// Stop at this many solutions in a section.
    pub max_solutions: Option<usize>,
    /// Do not look for longer lines once a shorter one is found.
    pub stop_on_short_solutions: bool,
    /// Turn every shortcut off. The answer is the same, and much slower.
    pub plain: bool,
}

/// What a search may spend.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// Ends the search early, with an incomplete solution.
    pub stop: Stop,
    /// The most bytes for tables, which grow only as needed. It changes no answer.
    pub memory: usize,
}

impl Default for Limits {
    /// No time limit, and 1 GB.
    fn default() -> Self {
        Self { stop: Stop::new(), memory: 1 << 30 }
    }
}
