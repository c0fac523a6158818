//! Seeded puzzles, and their solutions by brute force.

use fairyland_grid::{Ground, Size, Square, Terrain};
use fairyland_nurikabe::{Clue, Puzzle, Shading, check};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// One generator for each case. `NURIKABE_SCALE=100` runs a hundred times as many.
pub fn cases(count: u64) -> impl Iterator<Item = ChaCha8Rng> {
    let scale = std::env::var("NURIKABE_SCALE").map_or(1, |scale| scale.parse().unwrap());
    (0..count * scale).map(ChaCha8Rng::seed_from_u64)
}

fn neighbours(size: Size, square: Square) -> impl Iterator<Item = Square> {
    let distance = move |other: &Square| {
        other.file().abs_diff(square.file()) + other.rank().abs_diff(square.rank())
    };
    size.squares().filter(move |other| distance(other) == 1)
}

/// The clues of a random terrain. Some are then spoilt, so every verdict comes up.
pub fn random_puzzle(rng: &mut ChaCha8Rng, size: Size) -> Puzzle {
    let mut land: Vec<Square> = size.squares().collect();
    let mut water = vec![land.swap_remove(rng.random_range(0..land.len()))];
    for _ in 0..rng.random_range(0..size.area() * 12) {
        let Some(next) = neighbours(size, *water.choose(rng).unwrap()).nth(rng.random_range(0..4))
        else {
            continue;
        };
        let is_wet = |file: u8, rank: u8| water.contains(&Square::new(file, rank));
        let pools = [1, -1].iter().flat_map(|&x| [(x, 1), (x, -1)]).any(|(x, y)| {
            let (file, rank) =
                (next.file().wrapping_add_signed(x), next.rank().wrapping_add_signed(y));
            is_wet(file, rank) && is_wet(file, next.rank()) && is_wet(next.file(), rank)
        });
        if !pools && land.contains(&next) {
            land.retain(|&square| square != next);
            water.push(next);
        }
    }
    let unknown = *[0.0, 0.0, 0.2, 0.9].choose(rng).unwrap();
    let spoilt = *[0.0, 0.0, 0.3].choose(rng).unwrap();
    let mut clues = Vec::new();
    while let Some(start) = land.pop() {
        let (mut island, mut done) = (vec![start], 0);
        while let Some(&square) = island.get(done) {
            island.extend(land.extract_if(.., |at| neighbours(size, square).any(|n| n == *at)));
            done += 1;
        }
        let number = if rng.random_bool(spoilt) { rng.random_range(1..6) } else { island.len() };
        let clue = if rng.random_bool(unknown) { Clue::Unknown } else { Clue::Size(number as u16) };
        clues.push((*island.choose(rng).unwrap(), clue));
    }
    if rng.random_bool(spoilt) {
        let square = size.square(rng.random_range(0..size.area()));
        clues.retain(|(at, _)| *at != square);
        clues.extend(rng.random_bool(0.7).then_some((square, Clue::Size(1))));
    }
    Puzzle::new(size, clues).unwrap()
}

pub fn small_puzzle(rng: &mut ChaCha8Rng) -> Puzzle {
    let sizes = ["1x1", "6x1", "2x7", "3x3", "4x3", "4x4", "3x6", "5x4", "4x5", "5x4"];
    let size = sizes.choose(rng).unwrap().parse().unwrap();
    random_puzzle(rng, size)
}

/// Every solution, from trying both grounds on each cell and asking only the rule checker.
pub fn brute_force(puzzle: &Puzzle) -> Vec<Terrain> {
    let size = puzzle.size();
    let (mut pending, mut found) = (vec![Vec::new()], Vec::new());
    while let Some(grounds) = pending.pop() {
        let shading = Shading::from_fn(size, |square| grounds.get(size.index(square)).copied());
        if !check(puzzle, &shading).unwrap().is_empty() {
            continue;
        }
        if grounds.len() == size.area() {
            found.push(Terrain::from_fn(size, |square| grounds[size.index(square)]));
        } else {
            pending
                .extend([Ground::Land, Ground::Water].map(|next| [&grounds[..], &[next]].concat()));
        }
    }
    found
}
