//! Every target on seeded mutations of valid input.

use std::fs;
use std::panic::catch_unwind;

use fairyland_fuzz::TARGETS;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

const ROUNDS: usize = 1_000;
const ODDITIES: [&str; 12] =
    ["0", "-1", "99999999999999999999", "\n", " ", "é", "\"", "(", "{", "/", "\u{feff}", "z9"];

fn mutate(rng: &mut ChaCha8Rng, bytes: &mut Vec<u8>, other: &[u8]) {
    let mut span = |length: usize| {
        let start = rng.random_range(0..=length);
        start..length.min(start + rng.random_range(0..12))
    };
    let (place, borrowed) = (span(bytes.len()), &other[span(other.len())]);
    let noise = [rng.random()];
    let choices = [&[][..], borrowed, &noise, ODDITIES.choose(rng).unwrap().as_bytes()];
    bytes.splice(place, choices.choose(rng).unwrap().iter().copied());
}

#[test]
fn no_reader_panics() {
    let rng = &mut ChaCha8Rng::seed_from_u64(4);
    for target in &TARGETS {
        let seeds: Vec<_> = target.seeds().iter().map(|path| fs::read(path).unwrap()).collect();
        for _ in 0..ROUNDS {
            let (mut bytes, other) =
                (seeds.choose(rng).unwrap().clone(), seeds.choose(rng).unwrap());
            (0..rng.random_range(1..4)).for_each(|_| mutate(rng, &mut bytes, other));
            let outcome = catch_unwind(|| target.run(&bytes));
            assert!(outcome.is_ok(), "{}: {:?}", target.name, String::from_utf8_lossy(&bytes));
        }
    }
}
