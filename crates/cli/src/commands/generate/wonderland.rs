//! `fairyland generate wonderland`.

use std::io::{self, IsTerminal, Write};

use clap::ValueEnum;
use fairyland_grid::Size;
use fairyland_pieces::{Catalogue, Piece};
use fairyland_wonderland::{ComposeError, Difficulty, Progress, Recipe, compose};
use serde_json::json;

use crate::failure::{Failure, Result};
use crate::input;
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  fairyland generate wonderland --size 8x8 --seed 1 > puzzle.toml
  fairyland generate wonderland --place sheep,camel --cast rook,pawn,walrus --difficulty hard";
const CLEAR_LINE: &str = "\r\x1b[K";

/// Compose a Wonderland puzzle that has one solution
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Width by height of each board, from 4x4 to 16x16; 8x8 takes seconds, 12x12 ten or more,
    /// and larger ones can take minutes
    #[arg(long, value_name = "WxH", default_value = "8x8")]
    size: Size,
    /// The same seed gives the same puzzle at any number of threads
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The pieces to place, each of which gets a board [default: dormouse,mad-hatter,march-hare]
    #[arg(long, value_name = "PIECES", value_delimiter = ',')]
    place: Vec<String>,
    /// The pieces that may stand on the boards [default: the orthodox, fish-footman,sheep,walrus]
    #[arg(long, value_name = "PIECES", value_delimiter = ',')]
    cast: Vec<String>,
    /// How hard the puzzle is
    #[arg(long, value_name = "LEVEL", default_value = "medium", ignore_case = true)]
    difficulty: Level,
    /// Print a JSON document with the puzzle's file
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Level {
    Easy,
    Medium,
    Hard,
}

pub fn run(args: &Args, session: &mut Session) -> Result {
    let recipe = recipe(args, session.catalogue())?;
    let is_watched = io::stderr().is_terminal();
    let show = |line: &str| {
        if is_watched {
            // Progress is not worth failing for.
            let _ = write!(io::stderr(), "{CLEAR_LINE}{line}");
        }
    };
    let progress = |Progress { boards, attempts, .. }| {
        show(&format!(
            "{boards} of {} boards found, {attempts} terrains tried",
            recipe.place.len()
        ));
    };
    let made = compose(&recipe, session.threads(), &session.stop(), progress);
    show("");
    if matches!(made, Err(ComposeError::Stopped)) {
        session.mark_incomplete();
    }
    let out = &mut session.out;
    Ok(match made {
        Ok(puzzle) if args.json => out.json_result(&json!({"puzzle": puzzle.to_string()}), true),
        Ok(puzzle) => write!(out, "{puzzle}"),
        Err(ComposeError::Stopped) if args.json => out.json_result(&(), false),
        Err(ComposeError::Stopped) => writeln!(out, "No puzzle was finished (incomplete)."),
        Err(error) => return Err(Failure::usage(error)),
    }?)
}

fn recipe(args: &Args, catalogue: &Catalogue) -> Result<Recipe> {
    let pieces = |names: &[String], default| -> Result<Vec<Piece>> {
        match names {
            [] => Ok(default),
            _ => names.iter().map(|name| Ok(input::piece(name.trim(), catalogue)?)).collect(),
        }
    };
    let mut recipe = Recipe::new(args.size, args.seed, catalogue);
    recipe.place = pieces(&args.place, recipe.place)?;
    recipe.cast = pieces(&args.cast, recipe.cast)?;
    recipe.difficulty = match args.difficulty {
        Level::Easy => Difficulty::Easy,
        Level::Medium => Difficulty::Medium,
        Level::Hard => Difficulty::Hard,
    };
    Ok(recipe)
}
