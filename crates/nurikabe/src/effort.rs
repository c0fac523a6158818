use fairyland_grid::Size;

/// The steps that [`Effort::Brief`] allows, times the area: a step costs more on a larger grid.
const BRIEF_WORK: u64 = 20_000_000;

/// How long to look for an answer that is useful even if partial.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// A fixed amount of work, the same on every run. It is enough for most puzzles.
    Brief,
    /// As long as it takes.
    Full,
}

impl Effort {
    pub(crate) fn steps(self, size: Size) -> u64 {
        match self {
            Self::Brief => BRIEF_WORK / size.area().max(400) as u64,
            Self::Full => u64::MAX,
        }
    }
}
