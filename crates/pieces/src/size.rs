//! The largest board that pieces can move on.

use fairyland_grid::Size;

use crate::Error;

/// The most files or ranks: a square set holds 256 squares.
pub const LONGEST_SIDE: u8 = 16;

/// Refuses a size that is too large for chess.
pub fn check_size(size: Size) -> Result<(), Error> {
    if size.width().max(size.height()) > LONGEST_SIDE {
        return Err(Error::BoardTooLarge(size));
    }
    Ok(())
}
