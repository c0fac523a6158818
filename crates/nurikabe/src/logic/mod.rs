//! Propagation and backtracking on bitsets.

mod cells;

use fairyland_grid::{Ground, Stop, Terrain};

pub(crate) use self::cells::with_words;
use self::cells::{Cells, Frame};
use crate::Puzzle;

pub(crate) fn search<const N: usize>(
    puzzle: &Puzzle,
    stop: &Stop,
    found: &mut Vec<Terrain>,
) -> bool {
    let frame = Frame::<N>::new(puzzle.size());
    let clues: Vec<_> = puzzle.clues().map(|(at, clue)| (frame.cell(at), clue.size())).collect();
    let numbers: Cells<N> = clues.iter().map(|clue| clue.0).collect();
    let mut pending = vec![(numbers, Cells::NONE)];
    while let Some((mut land, mut water)) = pending.pop().filter(|_| found.len() < 2) {
        if stop.is_due() {
            return false;
        }
        if settle(&frame, &clues, numbers, &mut land, &mut water).is_none() {
            continue;
        }
        let open = frame.all - land - water;
        if let Some(cell) = (frame.around(land) & open).first().or(open.first()) {
            pending.push((land, water | Cells::one(cell)));
            pending.push((land | Cells::one(cell), water));
        } else {
            let ground =
                |at| if land.contains(frame.cell(at)) { Ground::Land } else { Ground::Water };
            found.push(Terrain::from_fn(frame.size, ground));
        }
    }
    true
}

fn settle<const N: usize>(
    frame: &Frame<N>,
    clues: &[(usize, Option<usize>)],
    numbers: Cells<N>,
    land: &mut Cells<N>,
    water: &mut Cells<N>,
) -> Option<()> {
    loop {
        let before = (*land, *water);
        let owned = frame.flood(numbers, *land);
        let mut reached = Cells::NONE;
        for &(cell, size) in clues {
            let island = frame.flood(Cells::one(cell), before.0);
            let missing = size.unwrap_or(usize::MAX).checked_sub(island.len())?;
            let room = frame.all - *water - frame.around(owned - island);
            let reach = frame.spread(island, room, missing);
            if (island & numbers).len() > 1 || reach.len() < size.unwrap_or(0) {
                return None;
            }
            let exits = (frame.around(island) & reach) - island;
            if size.is_some() && exits.len() == 1 {
                *land |= exits;
            }
            *water |= frame.around(island) - reach;
            reached |= reach;
        }
        *water |= frame.all - reached;
        for corner in frame.blocks(frame.all - *land).iter() {
            let dry = frame.block(corner) - *water;
            if dry.len() == 1 {
                *land |= dry;
            }
        }
        for sea in frame.parts(*water) {
            let exits = frame.around(sea) - sea - *land;
            if sea != *water && exits.len() == 1 {
                *water |= exits;
            }
        }
        let sea = frame.flood(water.first().into_iter().collect(), frame.all - *land);
        if land.meets(*water) || !frame.blocks(*water).is_empty() || !(*water - sea).is_empty() {
            return None;
        }
        if before == (*land, *water) {
            return Some(());
        }
    }
}
