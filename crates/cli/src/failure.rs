//! Why a command, or one of its inputs, was given up.

use std::io;

pub type Result<T = (), E = Failure> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// A file is at fault.
    #[error(transparent)]
    Input(#[from] fairyland_source::Error),
    /// The arguments are at fault.
    #[error("{0}")]
    Usage(String),
    /// Standard output failed. Any other I/O error belongs to a file, and is an `Input`.
    #[error("cannot write to standard output: {0}")]
    Output(#[from] io::Error),
}

impl Failure {
    pub fn usage(cause: impl ToString) -> Self {
        Self::Usage(cause.to_string())
    }
}

/// An I/O error in words, without the system's error number.
pub fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or_default().to_lowercase()
}
