//! Orthodox perft beside cozy-chess's: whole processes, one thread, every leaf played.

use std::process::Command;

use anyhow::{Result, ensure};
use xshell::cmd;

use super::{Bench, median, time};

const RUNS: usize = 5;
const POSITIONS: [(&str, &str, &str); 3] = [
    ("game array", "6", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
    ("middlegame", "5", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"),
    ("endgame", "7", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"),
];

pub fn run(bench: &Bench) -> Result<()> {
    let profile = &bench.args.profile;
    cmd!(bench.shell, "cargo build -q -p xtask --example cozy_perft --profile {profile}")
        .quiet()
        .run()?;
    let yardstick = bench.fairyland.with_file_name("examples").join("cozy_perft");
    for (name, depth, fen) in POSITIONS {
        let mut ours = bench.command(&["perft", depth, "--fen", fen, "--threads", "1"]);
        let mut theirs = Command::new(&yardstick);
        let leaves = theirs.args([depth, fen]).output()?.stdout;
        ensure!(ours.output()?.stdout == leaves, "the counts differ in the {name}");
        // Taking turns spreads any other load on the machine evenly.
        let pairs = (0..RUNS).map(|_| Ok((time(&mut ours)?, time(&mut theirs)?)));
        let (ours, theirs) = pairs.collect::<Result<(Vec<_>, Vec<_>)>>()?;
        let (ours, theirs) = (median(ours), median(theirs));
        println!(
            "{name}, depth {depth}, {} leaves: {ours:.2?}; cozy-chess {theirs:.2?}; speed ratio {:.2}",
            String::from_utf8_lossy(&leaves).trim(),
            theirs.div_duration_f64(ours),
        );
    }
    Ok(())
}
