//! A sheet of chess problems, with a panel for each twin.

use fairyland_grid::Stop;
use fairyland_pieces::{Language, Side};
use fairyland_popeye::{Problem, Twin, move_text};
use fairyland_prover::internal::is_tree;
use fairyland_prover::{Goal, Limits, Mark, Node, Phase, Section, Solver, Stipulation};
use fairyland_render::internal::{Frame, check_text};
use fairyland_render::{Panel, Sheet};
use fairyland_rules::{Colour, Setup};
use fairyland_source::{Error, Fault};

use super::stage::{self, Moment, Stage};
use super::{Drawn, MOST_MOVES, Request, legend};
use crate::drawing;
use crate::failure::Result;
use crate::session::Session;

const MOST_DIAGRAMS: usize = 1_000;
/// The variations of a problem this short are shown even if its file does not ask for them.
const SHORT: u32 = 3;

pub fn draw(request: &Request<'_>, session: &Session) -> Result<Drawn> {
    let problems = read(request, session)?;
    let is_alone = problems.len() == 1;
    let mut credits = problems.iter().filter(|_| is_alone).flat_map(Problem::credits);
    let mut sheet = Sheet::new(credits.next().map_or_else(|| request.file_name(), str::to_owned));
    credits.for_each(|credit| sheet.note(credit));
    let solver = Solver::with_threads(session.threads());
    let mut painter = Painter { request, solver, moves_left: MOST_MOVES, is_complete: true };
    for (number, problem) in (1..).zip(&problems) {
        let stop = session.stop();
        let credits = problem.credits().collect::<Vec<_>>().join(", ");
        let credits = (!is_alone).then(|| format!("{number}. {credits}"));
        // A remark may give the solution away.
        let mut remarks = problem.remarks().filter(|_| request.solution);
        for twin in problem.twins() {
            let words = credits.as_deref().into_iter().chain(twin.label()).chain(twin.changes());
            let heading = words.collect::<Vec<_>>().join(" ");
            let panel = painter.twin(heading, twin, problem.language(), &stop);
            let blame = |error: fairyland_prover::Error| Fault::new(twin.span(), error.to_string());
            let mut panel = panel.map_err(|error| request.source.locate(blame(error)))?;
            remarks.by_ref().for_each(|remark| panel.caption(remark));
            sheet.push(panel);
            legend::setup(&mut sheet, &twin.problem().setup);
            // Each heading repeats the credits, so the text can far outgrow the file.
            check_text(&sheet).map_err(|error| request.refusal(error))?;
        }
    }
    Ok(Drawn { sheet, is_complete: painter.is_complete && painter.moves_left > 0 })
}

fn read(request: &Request<'_>, session: &Session) -> Result<Vec<Problem>, Error> {
    let (mut problems, mut diagrams) = (Vec::new(), 0);
    for problem in fairyland_popeye::read(request.source, session.catalogue()) {
        let problem = problem?;
        diagrams += problem.twins().len();
        if diagrams > MOST_DIAGRAMS {
            let cause = format!("the picture is over the limit of {MOST_DIAGRAMS} diagrams");
            return Err(request.refusal(cause));
        }
        problems.push(problem);
    }
    Ok(problems)
}

struct Painter<'a> {
    request: &'a Request<'a>,
    solver: Solver,
    moves_left: usize,
    is_complete: bool,
}

impl Painter<'_> {
    fn twin(
        &mut self,
        heading: String,
        twin: &Twin,
        language: Language,
        stop: &Stop,
    ) -> Result<Panel, fairyland_prover::Error> {
        let mut task = twin.problem().clone();
        let (setup, stipulation) = (&twin.problem().setup, task.stipulation);
        let hand = self.request.hand.until(stop);
        // Checking a position compiles its pieces, for which a stop leaves no time.
        let is_stopped = stop.is_due();
        if is_stopped {
            self.is_complete &= !self.request.solution;
        } else {
            hand.position(setup, stipulation.starter())?;
        }
        let stage = |side| Stage::new(drawing::diagram(setup), setup, side, &hand);
        let mut panel = Panel::new(heading, stage(stipulation.starter()).shown());
        panel.caption(format!("{stipulation}  ({})", census(setup)));
        drawing::captions(setup).into_iter().for_each(|caption| panel.caption(caption));
        if !self.request.solution || is_stopped {
            return Ok(panel);
        }
        task.options.variations |= stipulation.moves <= SHORT;
        let mut limits = Limits::default();
        limits.stop = stop.clone();
        let solution = self.solver.solve(&task, &limits)?;
        self.is_complete &= solution.complete;
        for section in &solution.sections {
            let start = (stage(section.side), Frame::start(&panel));
            let moves_left = &mut self.moves_left;
            let mut scribe = Scribe { panel: &mut panel, language, stipulation, moves_left };
            scribe.section(section, &start, solution.complete, solution.sections.len() > 1);
        }
        Ok(panel)
    }
}

/// The count of units that stands under a diagram, such as `7+4`.
fn census(setup: &Setup) -> String {
    let count = |colour| setup.units.values().filter(|unit| unit.colour == colour).count();
    match [Colour::White, Colour::Black, Colour::Neutral].map(count) {
        [white, black, 0] => format!("{white}+{black}"),
        [white, black, neutral] => format!("{white}+{black}+{neutral}"),
    }
}

/// Writes a solution as a panel's lines.
struct Scribe<'a> {
    panel: &'a mut Panel,
    language: Language,
    stipulation: Stipulation,
    moves_left: &'a mut usize,
}

impl Scribe<'_> {
    fn section(&mut self, section: &Section, start: &Moment, is_complete: bool, is_named: bool) {
        let name = if section.phase == Phase::SetPlay { "Set play" } else { "Solution" };
        let roles = if section.exchanged { ", with the roles exchanged" } else { "" };
        let finding = match section {
            Section { illegal: true, .. } => " the side to move can capture the king",
            Section { moves, .. } if moves.is_empty() && is_complete => " none",
            _ => "",
        };
        if is_named || !finding.is_empty() {
            self.panel.line(0);
            self.panel.text(format!("{name}{roles}:{finding}"));
        }
        let is_late = section.phase != Phase::Play;
        section.threats.iter().for_each(|threat| self.tree(threat, start, 3, 0, "threat:"));
        for node in &section.moves {
            if is_tree(&self.stipulation) {
                self.tree(node, start, 1 + usize::from(is_late), 0, "");
            } else {
                let is_late = is_late != self.stipulation.half_move;
                self.lines(
                    &mut vec![node],
                    start,
                    if is_late { !section.side } else { section.side },
                );
            }
        }
    }

    /// Half-move `ply` on a line of its own, and the play after it indented below.
    fn tree(&mut self, node: &Node, before: &Moment, ply: usize, depth: usize, lead: &str) {
        if *self.moves_left == 0 {
            return;
        }
        self.panel.line(depth);
        let lead = if node.mark() == Some(Mark::Refutation) { "but" } else { lead };
        if !lead.is_empty() {
            self.panel.text(lead);
        }
        let number = |ply: usize| format!("{}{}", ply.div_ceil(2), ["...", "."][ply % 2]);
        let (mut node, mut ply) = (node, ply);
        let mut after = self.play(node, before, number(ply));
        // A lone answer stays on the line of its defence.
        if let ([only], 0) = (node.next(), ply % 2) {
            (node, ply) = (only, ply + 1);
            after = self.play(node, &after, number(ply));
        }
        if node.is_zugzwang() {
            self.panel.text("zugzwang");
        }
        node.threats().iter().for_each(|it| self.tree(it, &after, ply + 2, depth + 1, "threat:"));
        node.next().iter().for_each(|next| self.tree(next, &after, ply + 1, depth + 1, ""));
    }

    /// Each whole line that starts with `so_far`. The moves of `leader` are numbered.
    fn lines(&mut self, so_far: &mut Vec<&Node>, start: &Moment, leader: Side) {
        let Some(last) = so_far.last().copied().filter(|_| *self.moves_left > 0) else { return };
        for next in last.next() {
            so_far.push(next);
            self.lines(so_far, start, leader);
            so_far.pop();
        }
        if last.next().is_empty() {
            self.panel.line(0);
            let (mut moment, mut number) = (start.clone(), 0);
            for node in so_far.iter() {
                let is_leader = node.played().side == leader;
                let dots = if is_leader { Some(".") } else { (number == 0).then_some("...") };
                number += usize::from(dots.is_some());
                moment = self.play(
                    node,
                    &moment,
                    dots.map_or(String::new(), |it| format!("{number}{it}")),
                );
            }
        }
    }

    fn play(&mut self, node: &Node, before: &Moment, number: String) -> Moment {
        *self.moves_left = self.moves_left.saturating_sub(1);
        let sign = match self.stipulation.goal {
            Goal::Mate | Goal::Stalemate | Goal::DoubleStalemate if node.is_goal() => {
                self.stipulation.goal.to_string()
            }
            _ => if node.is_check() { "+" } else { "" }.to_owned(),
        };
        let mark = match node.mark() {
            Some(Mark::Key | Mark::Refutation) => "!",
            Some(Mark::Try) => "?",
            _ => "",
        };
        let text = format!("{number}{}{sign}{mark}", move_text(node.played(), self.language));
        stage::play(self.panel, before, node.played(), text)
    }
}
