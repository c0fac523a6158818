//! The yardstick of the `perft` benchmark: `cozy_perft DEPTH FEN` plays every leaf with cozy-chess.

use std::hint::black_box;

use anyhow::{Context, Result, anyhow};
use cozy_chess::Board;

fn perft(board: &Board, depth: u32) -> u64 {
    if depth == 0 {
        // Keeps the compiler from turning the last ply into a count.
        black_box(board);
        return 1;
    }
    let mut leaves = 0;
    board.generate_moves(|moves| {
        for each in moves {
            let mut next = board.clone();
            next.play_unchecked(each);
            leaves += perft(&next, depth - 1);
        }
        false
    });
    leaves
}

fn main() -> Result<()> {
    let argument = |index| std::env::args().nth(index).context("expected DEPTH FEN");
    let board = argument(2)?.parse().map_err(|error| anyhow!("bad FEN: {error:?}"))?;
    println!("{}", perft(&board, argument(1)?.parse()?));
    Ok(())
}
