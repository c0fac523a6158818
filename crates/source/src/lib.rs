//! Users' text: decoding, located errors and nearest-name hints.
//!
//! A reader takes a `&str` and reports a [`Fault`], which knows only a byte range. The [`Source`]
//! that the text came from turns it into an [`Error`] with a file, a line and an excerpt.
//!
//! ```
//! use fairyland_source::{Fault, Source};
//!
//! let source = Source::decode("party.toml", b"place = [\"dormuose\"]\r\n")?;
//! let fault = Fault::new(10..18, "unknown piece `dormuose`").suggest("dormuose", ["dormouse"]);
//! let error = source.locate(fault);
//! assert_eq!((error.line(), error.column()), (Some(1), Some(11)));
//! assert_eq!(error.hint(), Some("did you mean `dormouse`?"));
//! # Ok::<(), fairyland_source::Error>(())
//! ```

mod decode;
mod error;
mod fault;
mod text;

pub use error::Error;
pub use fault::Fault;
pub use text::Source;

/// Shared between this workspace's crates. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub mod limits;
}
