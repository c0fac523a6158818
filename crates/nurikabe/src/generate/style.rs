//! What makes a grid look like a published puzzle.
//!
//! In published 10x10 puzzles about 12 cells in 100 hold a clue, and about 45 are land. Of the
//! clues, about 12% are ones, 35% ones or twos, and 25% are 5 or more. The bounds here allow the
//! usual spread around those figures.

use super::draft::Draft;

/// Grids with a shorter side than this have too few terrains to be choosy among.
const SHORTEST_STYLED_SIDE: u8 = 5;

/// How far a draft is from the published style, roughly in islands to be changed.
pub(super) fn flaws<const N: usize>(draft: &Draft<N>) -> usize {
    let size = draft.frame.size;
    let (area, clues) = (size.area(), draft.islands.len());
    let sizes = || draft.islands.iter().map(|island| island.size);
    let largest = (area / 4).clamp(4, 9) + area.isqrt() / 3;
    let oversize: usize = sizes().map(|size| size.saturating_sub(largest)).sum();
    if size.width().min(size.height()) < SHORTEST_STYLED_SIDE {
        return oversize;
    }
    let count = |wanted: fn(usize) -> bool| sizes().filter(|&size| wanted(size)).count();
    let share = |percent: usize, of: usize| (percent * of + 50) / 100;
    let bounds = [
        (share(9, area), clues),
        (clues, share(13, area) + 1),
        (count(|size| size == 1), share(16, clues)),
        (count(|size| size <= 2), share(40, clues)),
        (share(20, clues), count(|size| size <= 2)),
        (share(22, clues), count(|size| size >= 5)),
        (share(6, clues), count(|size| size >= 7)),
    ];
    oversize + bounds.iter().map(|(low, high)| low.saturating_sub(*high)).sum::<usize>()
}
