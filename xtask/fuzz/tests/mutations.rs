//! Every target on seeded mutations of valid input.

use std::fs;
use std::ops::Range;
use std::panic::catch_unwind;

use fairyland_fuzz::TARGETS;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

const ROUNDS: usize = 3_000;
/// Signs that mean something to some reader, odd characters, and words that change what follows.
const ODDITIES: &str = "0|-1|99999999999999999999|\n|\r|\t| |é|３|\u{feff}|\"|''|\\u00e9|\\n|(|{|/|.|,|;|=|\
    -|+|%|#|~|?|&|:|x|o|z9|p16|->|z(| twin | next | forsyth | condition Circe | Board 1x1 ";

fn span(rng: &mut ChaCha8Rng, length: usize) -> Range<usize> {
    let (start, longest) =
        (rng.random_range(0..=length), *[0, 1, 1, 12, 12, 200].choose(rng).unwrap());
    start..length.min(start + rng.random_range(0..=longest))
}

fn mutate(rng: &mut ChaCha8Rng, bytes: &mut Vec<u8>, other: &[u8]) {
    let place = span(rng, bytes.len());
    let patch = match rng.random_range(0..6) {
        0 => Vec::new(),
        1 => other[span(rng, other.len())].to_vec(),
        2 => bytes[place.clone()].repeat(rng.random_range(2..20)),
        3 => vec![rng.random()],
        _ => ODDITIES.split('|').choose(rng).unwrap().into(),
    };
    bytes.splice(place, patch);
}

#[test]
fn no_reader_panics() {
    let rng = &mut ChaCha8Rng::seed_from_u64(4);
    for target in &TARGETS {
        let seeds: Vec<_> = target.seeds().iter().map(|path| fs::read(path).unwrap()).collect();
        let mut accepted = 0;
        for _ in 0..ROUNDS {
            let (mut bytes, other) =
                (seeds.choose(rng).unwrap().clone(), seeds.choose(rng).unwrap());
            (0..rng.random_range(1..4)).for_each(|_| mutate(rng, &mut bytes, other));
            let Ok(is_accepted) = catch_unwind(|| target.run(&bytes)) else {
                panic!("{}: {:?}", target.name, String::from_utf8_lossy(&bytes));
            };
            accepted += usize::from(is_accepted);
        }
        // Mutations that are all refused would test only the first steps of a reader.
        assert!((ROUNDS / 50..ROUNDS).contains(&accepted), "{}: {accepted} accepted", target.name);
    }
}
