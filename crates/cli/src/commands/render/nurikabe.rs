//! A Nurikabe grid's sheet.

use fairyland_grid::Stop;
use fairyland_nurikabe::{self as nurikabe, Puzzle, Verdict};
use fairyland_render::internal::Frame;
use fairyland_render::{Mark, Panel, Sheet};

use super::{Drawn, Request};
use crate::failure::Result;
use crate::grids;
use crate::session::Session;

pub const RULES: &str = "Each number is the size of its island, and no two islands touch by a \
    side. All water is connected, and has no 2x2 pool.";

pub fn draw(request: &Request<'_>, session: &mut Session) -> Result<Drawn> {
    let puzzle = grids::puzzle(request.source)?;
    let mut sheet = Sheet::new("Nurikabe");
    sheet.note(RULES);
    let bare = || Panel::new("", grids::diagram(&puzzle, None, &[]));
    if !request.solution {
        sheet.push(bare());
        return Ok(Drawn { sheet, is_complete: true });
    }
    let stop = session.stop();
    let outcome = nurikabe::solve(&puzzle, &stop);
    grids::question_edges(request.source, outcome.verdict, session);
    let mut is_complete = outcome.verdict != Verdict::Incomplete;
    match outcome.verdict {
        Verdict::None => sheet.note("This grid has no solution."),
        Verdict::Multiple => {
            sheet.note("This grid has several solutions. Two differ where marked.")
        }
        _ => {}
    }
    if outcome.solutions.is_empty() {
        sheet.push(bare());
    }
    let loose = grids::differences(&outcome.solutions);
    for (index, solution) in outcome.solutions.iter().enumerate() {
        let mut panel = Panel::new("", grids::diagram(&puzzle, Some(&solution.into()), &loose));
        if request.is_live && is_complete && index == 0 {
            is_complete = explain(&puzzle, &mut panel, &stop);
        }
        sheet.push(panel);
    }
    Ok(Drawn { sheet, is_complete })
}

/// Adds the deductions as steps, and tells whether those are all.
fn explain(puzzle: &Puzzle, panel: &mut Panel, stop: &Stop) -> bool {
    let explanation = nurikabe::explain(puzzle, stop);
    let mut known = grids::diagram(puzzle, None, &[]);
    puzzle.clues().for_each(|(square, _)| known.set_ground(square, fairyland_grid::Ground::Land));
    let mut frame = Frame::start(panel).step(panel, "Start from the clues.", known.clone());
    for (number, step) in (1..).zip(&explanation.steps) {
        step.cells.iter().for_each(|&square| known.set_ground(square, step.ground));
        let mut shown = known.clone();
        step.cells.iter().for_each(|&square| shown.mark(square, Mark::Focus));
        panel.line(0);
        frame = frame.step(panel, format!("{number}. {}", step.sentence), shown);
    }
    explanation.verdict != Verdict::Incomplete
}
