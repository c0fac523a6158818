//! `fairyland perft`: counts the ways to play on from a FEN.

use std::io::Write;

use fairyland_rules::internal::perft_until;
use fairyland_rules::{Position, Setup};
use fairyland_source::Source;
use rayon::prelude::*;
use serde::Serialize;

use crate::failure::{Failure, Result};
use crate::session::Session;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const EXAMPLES: &str = "\
Examples:
  fairyland perft 5
  fairyland perft 4 --divide --fen '8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1'";

/// Count the ways to play some half-moves from a FEN
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many half-moves
    #[arg(value_parser = clap::value_parser!(u8).range(..=100))]
    depth: u8,
    /// The position [default: the game array]
    #[arg(long, default_value = START, hide_default_value = true)]
    fen: String,
    /// Also print the count after each first move
    #[arg(long)]
    divide: bool,
    /// Print a JSON document
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    count: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<FirstMove>>,
}

#[derive(Serialize)]
struct FirstMove {
    #[serde(rename = "move")]
    played: String,
    count: u64,
}

pub fn run(args: &Args, session: &mut Session) -> Result {
    let source = Source::new("--fen", &args.fen);
    let (setup, side) = Setup::from_fen(source.text()).map_err(|fault| source.locate(fault))?;
    let position = Position::new(&setup, side).map_err(Failure::usage)?;
    if position.in_check(!side) {
        return Err(Failure::usage(format!("{} is in check, but {side} is to move", !side)));
    }
    let stop = session.stop();
    let firsts = if args.depth == 0 { Vec::new() } else { successors(&position) };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(session.threads().get()).build();
    let counts: Vec<Option<u64>> = pool.map_err(Failure::usage)?.install(|| {
        firsts.par_iter().map(|(_, after)| perft_until(after, args.depth - 1, &stop)).collect()
    });
    let complete = counts.iter().all(Option::is_some);
    if !complete {
        session.mark_incomplete();
    }
    let finished = firsts
        .into_iter()
        .zip(counts)
        .filter_map(|((played, _), count)| Some(FirstMove { played, count: count? }));
    let mut moves: Vec<FirstMove> = finished.collect();
    moves.sort_by(|one, other| one.played.cmp(&other.played));
    let count = moves.iter().map(|first| first.count).sum::<u64>() + u64::from(args.depth == 0);
    let report = Report { count, moves: args.divide.then_some(moves) };
    let out = &mut session.out;
    if args.json {
        return Ok(out.json_result(&report, complete)?);
    }
    for FirstMove { played, count } in report.moves.iter().flatten() {
        writeln!(out, "{played} {count}")?;
    }
    Ok(writeln!(out, "{count}{}", if complete { "" } else { " (incomplete)" })?)
}

fn successors(position: &Position) -> Vec<(String, Position)> {
    let successor = |played| {
        let mut after = position.clone();
        after.play(&played).ok().map(|()| (played.to_string(), after))
    };
    position.moves().into_iter().filter_map(successor).collect()
}
