use crate::{Offset, Size, Square};

/// One of the eight ways to turn or mirror a square grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// No change.
    Identity,
    /// A quarter turn to the left.
    Rotate90,
    /// A half turn.
    Rotate180,
    /// A quarter turn to the right.
    Rotate270,
    /// Left and right change places.
    MirrorFiles,
    /// Top and bottom change places.
    MirrorRanks,
    /// The mirror stands on the diagonal through `a1`.
    MirrorDiagonal,
    /// The mirror stands on the other diagonal.
    MirrorAntidiagonal,
}

impl Symmetry {
    /// All eight: the four turns, then the four mirrors.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::Rotate90,
        Self::Rotate180,
        Self::Rotate270,
        Self::MirrorFiles,
        Self::MirrorRanks,
        Self::MirrorDiagonal,
        Self::MirrorAntidiagonal,
    ];

    /// The image of a vector.
    pub const fn offset(self, Offset { files, ranks }: Offset) -> Offset {
        match self {
            Self::Identity => Offset::new(files, ranks),
            Self::Rotate90 => Offset::new(-ranks, files),
            Self::Rotate180 => Offset::new(-files, -ranks),
            Self::Rotate270 => Offset::new(ranks, -files),
            Self::MirrorFiles => Offset::new(-files, ranks),
            Self::MirrorRanks => Offset::new(files, -ranks),
            Self::MirrorDiagonal => Offset::new(ranks, files),
            Self::MirrorAntidiagonal => Offset::new(-ranks, -files),
        }
    }

    /// The image of a square, or `None` if this symmetry would change the grid's shape.
    pub fn square(self, size: Size, square: Square) -> Option<Square> {
        let span = Offset::new(i16::from(size.width()) - 1, i16::from(size.height()) - 1);
        let turned = self.offset(span);
        // Doubled, so that the centre of the grid has whole coordinates.
        let from_centre = Offset::between(Square::new(0, 0), square) * 2 + -span;
        let image = self.offset(from_centre) + span;
        (turned.files.abs() == span.files && size.contains(square))
            .then(|| Square::new((image.files / 2) as u8, (image.ranks / 2) as u8))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn images_of_b1() {
        let images = Symmetry::ALL.map(|s| s.square(Size::CHESS, Square::new(1, 0)).unwrap());
        assert_eq!(format!("{images:?}"), "[b1, h2, g8, a7, g1, b8, a2, h7]");
        assert_eq!(Symmetry::Rotate90.square(Size::new(3, 2).unwrap(), Square::new(0, 0)), None);
    }
}
