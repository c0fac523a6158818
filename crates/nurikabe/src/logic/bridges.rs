use super::cells::{Cells, Frame};

#[derive(Clone, Copy)]
struct Visit {
    cell: usize,
    side: usize,
    /// The earliest cell that one at or below this one is beside.
    low: u16,
    /// Water at or below this cell.
    water: Option<usize>,
}

/// The open cells that all paths between some two water cells cross, each with the farther water.
pub(super) fn bridges<const N: usize>(
    frame: &Frame<N>,
    land: Cells<N>,
    water: Cells<N>,
) -> Vec<(usize, usize)> {
    let Some(root) = water.first() else { return Vec::new() };
    let (passable, stride) = (frame.all - land, frame.stride as isize);
    let (mut times, mut clock) = (vec![0_u16; 64 * N], 1);
    times[root] = clock;
    let mut path = vec![Visit { cell: root, side: 0, low: clock, water: Some(root) }];
    let mut bridges = Vec::new();
    while let Some(here) = path.last_mut() {
        let Some(&step) = [1, stride, -1, -stride].get(here.side) else {
            let (Some(child), Some(parent)) = (path.pop(), path.last_mut()) else { break };
            let is_cut = child.low >= times[parent.cell] && !water.contains(parent.cell);
            bridges.extend(child.water.filter(|_| is_cut).map(|beyond| (parent.cell, beyond)));
            parent.low = parent.low.min(child.low);
            parent.water = parent.water.or(child.water);
            continue;
        };
        here.side += 1;
        let cell = here.cell.wrapping_add_signed(step);
        match times.get(cell).copied().filter(|_| passable.contains(cell)) {
            None => {}
            Some(0) => {
                clock += 1;
                times[cell] = clock;
                path.push(Visit {
                    cell,
                    side: 0,
                    low: clock,
                    water: water.contains(cell).then_some(cell),
                });
            }
            Some(time) => here.low = here.low.min(time),
        }
    }
    bridges
}
