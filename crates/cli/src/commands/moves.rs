//! `fairyland moves`: where one piece can go.

use std::io::Write;

use fairyland_grid::{Board, Size, Square, Terrain};
use fairyland_pieces::{Piece, Side, Target};
use fairyland_render::Mark;
use fairyland_rules::{Setup, Unit};
use serde::Serialize;

use crate::failure::{Failure, Result};
use crate::output::harmless;
use crate::session::Session;
use crate::{drawing, input};

const EXAMPLES: &str = "\
Examples:
  fairyland moves mad-hatter
  fairyland moves march-hare d4 --white d6 --black f6,h8
  fairyland moves walrus a1 --terrain 'o~~~/~~o~/o~~~'
  fairyland moves --pieces mine.toml crab --dot | dot -Tsvg > crab.svg";

/// For a piece that needs terrain, when none is given.
const SAMPLE_TERRAIN: [&str; 8] = [
    "~o~o~oo~", "~~~o~~~~", "~o~~~o~o", "~o~~o~~o", "~~~~o~o~", "o~o~~~~~", "~~o~oo~o", "oo~~~~~o",
];

/// Draw where a piece can go
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The piece's name or code
    piece: String,
    /// Where it stands [default: the middle]
    square: Option<Square>,
    /// Width by height of the board [default: 8x8]
    #[arg(long, value_name = "WxH", conflicts_with = "terrain")]
    size: Option<Size>,
    /// Rows of land (o) and water (~), top first, with / between them
    #[arg(long, value_name = "ROWS", value_parser = terrain)]
    terrain: Option<Terrain>,
    /// Join the first file to the last
    #[arg(long)]
    cylinder: bool,
    /// Whose piece it is
    #[arg(long, default_value = "white", value_parser = ["white", "black"], ignore_case = true)]
    side: String,
    /// Squares that hold other white units
    #[arg(long, value_name = "SQUARES", value_delimiter = ',')]
    white: Vec<Square>,
    /// Squares that hold other black units
    #[arg(long, value_name = "SQUARES", value_delimiter = ',')]
    black: Vec<Square>,
    /// Print the piece's reachability graph for Graphviz
    #[arg(long, conflicts_with_all = ["json", "white", "black"])]
    dot: bool,
    /// Print a JSON document
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    piece: Piece,
    side: Side,
    square: Square,
    moves: Vec<Target>,
}

fn terrain(rows: &str) -> Result<Terrain, fairyland_grid::Error> {
    Terrain::from_rows(rows.trim().split(['/', '\n']))
}

pub fn run(args: &Args, session: &mut Session) -> Result {
    let piece = input::piece(&args.piece, session.catalogue())?;
    let side = if args.side.eq_ignore_ascii_case("white") { Side::White } else { Side::Black };
    let mut setup = Setup::new(board(args, &piece).map_err(Failure::usage)?);
    let size = setup.board.size();
    let from = args.square.unwrap_or(Square::new((size.width() - 1) / 2, (size.height() - 1) / 2));
    if piece.borrows() {
        return Err(Failure::usage(format!(
            "the {piece} has no moves of its own: it borrows them"
        )));
    }
    if args.dot {
        let graph = piece.dot(&setup.board, side, from).map_err(Failure::usage)?;
        return Ok(session.out.write_all(graph.as_bytes())?);
    }
    put(&mut setup, from, Unit::new(side, piece.clone()))?;
    for (squares, owner) in [(&args.white, Side::White), (&args.black, Side::Black)] {
        squares.iter().try_for_each(|&at| put(&mut setup, at, Unit::new(owner, Piece::PAWN)))?;
    }
    let occupant = |square| {
        let unit = setup.units.get(&square)?;
        Side::BOTH.into_iter().find(|&owner| unit.colour.belongs_to(owner))
    };
    let targets = piece.targets(&setup.board, side, from, occupant).map_err(Failure::usage)?;
    if args.json {
        return Ok(session.out.json(&Report { piece, side, square: from, moves: targets })?);
    }
    print(&piece, &setup, from, &targets, session)
}

fn board(args: &Args, piece: &Piece) -> Result<Board, fairyland_grid::Error> {
    let board = match (&args.terrain, args.size) {
        (Some(terrain), _) => Board::with_terrain(terrain.clone()),
        (None, Some(size)) => Board::new(size),
        _ if piece.needs_terrain() => Board::with_terrain(Terrain::from_rows(SAMPLE_TERRAIN)?),
        _ => Board::default(),
    };
    Ok(if args.cylinder { board.into_cylinder() } else { board })
}

fn put(setup: &mut Setup, square: Square, unit: Unit) -> Result {
    let size = setup.board.size();
    if !size.contains(square) {
        return Err(Failure::usage(format!("{square} is off the {size} board")));
    }
    match setup.units.insert(square, unit) {
        Some(_) => Err(Failure::usage(format!("there are two units on {square}"))),
        None => Ok(()),
    }
}

fn print(
    piece: &Piece,
    setup: &Setup,
    from: Square,
    targets: &[Target],
    session: &mut Session,
) -> Result {
    let mut diagram = drawing::diagram(setup);
    targets.iter().for_each(|target| diagram.mark(target.to, Mark::Move));
    targets
        .iter()
        .filter_map(|target| target.capture)
        .for_each(|at| diagram.mark(at, Mark::Capture));
    diagram.mark(from, Mark::Focus);
    let out = &mut session.out;
    writeln!(out, "{piece}: {}\n", harmless(piece.description()))?;
    out.diagram(&diagram)?;
    writeln!(out)?;
    for (label, captures) in [("Moves *", false), ("Captures ( )", true)] {
        let chosen = targets.iter().filter(|target| target.capture.is_some() == captures);
        let words = chosen.map(|target| match target.capture {
            Some(victim) if victim != target.to => format!("{victim}-{}", target.to),
            _ => target.to.to_string(),
        });
        let words = words.collect::<Vec<_>>().join(" ");
        writeln!(out, "{label}: {}", if words.is_empty() { "none" } else { &words })?;
    }
    Ok(())
}
