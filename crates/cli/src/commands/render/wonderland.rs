//! A Wonderland puzzle's sheet.

use fairyland_grid::{Square, Terrain};
use fairyland_pieces::{Piece, Side};
use fairyland_render::internal::{Frame, set_reach};
use fairyland_render::{Diagram, Mark, Panel, Sheet};
use fairyland_rules::{Setup, Unit};
use fairyland_wonderland::{self as wonderland, Board, Placement, Puzzle, Report, Verdict};

use super::stage::{self, Stage};
use super::stagehand::Stagehand;
use super::{Drawn, MOST_MOVES, Request, legend, nurikabe};
use crate::failure::Result;
use crate::session::Session;
use crate::{drawing, wording};

/// Beyond this many placements on a board, the rest are named without their play.
const MOST_PLAYED: usize = 50;

pub fn draw(request: &Request<'_>, session: &Session) -> Result<Drawn> {
    let locate = |fault| request.source.locate(fault);
    let puzzle = Puzzle::read(request.source.text(), session.catalogue()).map_err(locate)?;
    let mut sheet = Sheet::new(puzzle.title().unwrap_or("Wonderland"));
    introduce(&puzzle, &mut sheet);
    let options = session.wonderland_options();
    let hand = request.hand.until(&options.stop);
    if !request.solution {
        puzzle.boards().iter().for_each(|board| sheet.push(unsolved(board, &hand)));
        return Ok(Drawn { sheet, is_complete: true });
    }
    let report = wonderland::solve(&puzzle, &options).map_err(locate)?;
    sheet.note(format!("Verdict: {}.", wording::verdict(&report)));
    report.warnings.iter().for_each(|warning| sheet.note(warning));
    for (index, board) in puzzle.boards().iter().enumerate() {
        sheet.push(solved(board, &report, index, request.is_live, &hand));
    }
    Ok(Drawn { sheet, is_complete: report.verdict != Verdict::Incomplete })
}

fn introduce(puzzle: &Puzzle, sheet: &mut Sheet) {
    if puzzle.boards().iter().any(|board| board.terrain().is_none()) {
        sheet.note(format!(
            "Solve each board's Nurikabe for its land and water. {}",
            nurikabe::RULES
        ));
    }
    let names: Vec<&str> = puzzle.place().iter().map(Piece::name).collect();
    sheet.note(format!(
        "Add one white piece to each board so that Black has a move, and whatever it is, White \
         mates in one. The pieces, each for one board: {}.",
        names.join(", ")
    ));
    puzzle.place().iter().for_each(|piece| legend::piece(sheet, piece));
    puzzle.boards().iter().for_each(|board| legend::setup(sheet, board.setup()));
}

fn panel(board: &Board, diagram: Diagram) -> Panel {
    let mut panel = Panel::new(format!("Board {}", board.name()), diagram);
    drawing::captions(board.setup()).into_iter().for_each(|caption| panel.caption(caption));
    panel
}

fn stage(
    board: &Board,
    terrain: &Terrain,
    placed: Option<(&Piece, Square)>,
    hand: &Stagehand,
) -> Stage {
    let mut setup = board.setup_on(terrain);
    setup.units.extend(placed.map(|(piece, at)| (at, Unit::new(Side::White, piece.clone()))));
    let diagram = drawing::with_clues(drawing::diagram(&setup), board.nurikabe());
    Stage::new(diagram, &setup, Side::Black, hand)
}

/// The board as a solver gets it: with terrain only if there is no Nurikabe to find it from.
fn unsolved(board: &Board, hand: &Stagehand) -> Panel {
    if let (None, Some(terrain)) = (board.nurikabe(), board.terrain()) {
        return panel(board, stage(board, terrain, None, hand).shown());
    }
    let mut diagram = drawing::with_clues(drawing::diagram(board.setup()), board.nurikabe());
    set_dry_reaches(board.setup(), &mut diagram, hand);
    panel(board, diagram)
}

/// Where units can go as far as that gives no terrain away, and so without regard to check.
fn set_dry_reaches(setup: &Setup, diagram: &mut Diagram, hand: &Stagehand) {
    let side = |unit: &Unit| Side::BOTH.into_iter().find(|&side| unit.colour == side.into());
    let is_plain = |unit: &Unit| side(unit).is_some() && unit.attributes().count() == 0;
    if !setup.conditions.is_empty() || !setup.units.values().all(is_plain) {
        return;
    }
    let movers = setup.units.iter().filter(|(_, unit)| !unit.piece.borrows());
    for (&from, unit) in movers.take_while(|_| hand.allows_dots()) {
        let occupant = |square| setup.units.get(&square).and_then(side);
        // A piece that needs terrain is refused on this board, which has none.
        if let Some(Ok(targets)) =
            side(unit).map(|it| unit.piece.targets(&setup.board, it, from, occupant))
        {
            hand.spend_dots(targets.len());
            set_reach(diagram, from, targets.iter().map(|target| target.to));
        }
    }
}

fn solved(board: &Board, report: &Report, index: usize, is_live: bool, hand: &Stagehand) -> Panel {
    let (found, uses) = (&report.boards[index], wording::Uses::of(report, index));
    let mut panel = match &found.terrain {
        Some(terrain) => {
            let placed = uses.only();
            let mut diagram = stage(board, terrain, placed, hand).shown();
            placed.into_iter().for_each(|(_, square)| diagram.mark(square, Mark::Focus));
            panel(board, diagram)
        }
        None => unsolved(board, hand),
    };
    wording::remark(found).into_iter().for_each(|remark| panel.caption(remark));
    let Some(terrain) = &found.terrain else { return panel };
    let (mut named, mut moves_left) = (Vec::new(), MOST_MOVES / report.boards.len());
    for (number, placement) in uses.in_order(&found.placements).into_iter().enumerate() {
        let moves: usize = placement.defences.iter().map(|it| 1 + it.mates.len()).sum();
        if number < MOST_PLAYED && moves <= moves_left && (is_live || !uses.is_spare(placement)) {
            moves_left -= moves;
            let placed = stage(board, terrain, Some((&placement.piece, placement.square)), hand);
            play(&mut panel, placed, placement, uses.heading(placement));
        } else {
            named.push(format!("{} {}", placement.piece, placement.square));
        }
    }
    if !named.is_empty() {
        panel.line(0);
        panel.text("Also working:");
        named.join(",\n").lines().for_each(|placement| panel.text(placement));
    }
    panel
}

fn play(panel: &mut Panel, placed: Stage, placement: &Placement, heading: String) {
    let mut shown = placed.shown();
    shown.mark(placement.square, Mark::Focus);
    panel.line(0);
    let start = (placed, Frame::start(panel).step(panel, heading, shown));
    for defence in &placement.defences {
        panel.line(1);
        let defended =
            stage::play(panel, &start, &defence.played, wording::played(&defence.played));
        for (index, mate) in defence.mates.iter().enumerate() {
            panel.text(if index == 0 { "→" } else { "or" });
            stage::play(panel, &defended, mate, wording::played(mate) + "#");
        }
    }
}
