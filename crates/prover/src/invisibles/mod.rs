//! Total Invisible: help and series play with units whose squares, kinds and colours nobody knows.
//!
//! A *world* is one way to place the invisible units and to play their moves. A line, which holds
//! only what can be seen, is legal if some world plays it. It solves if it reaches the goal in every
//! such world, and it reveals a unit that all of them have on one square.

mod counting;
mod lines;
mod observation;
mod record;
mod replay;
mod worlds;

use fairyland_grid::internal::SquareSet;
use fairyland_pieces::Side;
use fairyland_rules::internal::{Guarantees, Rules};

use crate::program::{Line, LineEnd, Program, RootPlay, Test};
use crate::{Error, Goal};
pub(crate) use lines::InvisibleSearch;
pub(crate) use observation::{Observation, first_observations};

/// Whether a line asks for nothing but a goal that invisible units leave a meaning, and perhaps that
/// no earlier move reaches it.
fn is_plain(line: &Line, program: &Program) -> bool {
    let LineEnd::Goal(end) = line.end else { return false };
    let bars_goal = |test| matches!(program[test], Test::Not(it) if matches!(program[it], Test::Reached(goal) if goal == end));
    matches!(end.goal, Goal::Mate | Goal::Stalemate | Goal::Check)
        && line.plies.iter().all(|ply| {
            [ply.constraint, ply.beside, ply.late_requirement] == [None; 3]
                && ply.parry.is_none()
                && ply.requirement.is_none_or(bars_goal)
        })
}

/// Refuses invisible units beside what the search for worlds cannot allow for.
pub(crate) fn check<S: SquareSet>(rules: &Rules<S>, program: &Program) -> Result<(), Error> {
    if rules.invisibles() == 0 {
        return Ok(());
    }
    let has_plain_lines = program.questions.iter().all(|question| {
        let RootPlay::Lines(lines) = question.play.clone() else { return false };
        question.guard.or(question.constraint).is_none()
            && program.nodes.lines[lines].iter().all(|line| is_plain(line, program))
    });
    let mut tables = rules.kinds().map(|kind| rules.table(Side::White, kind));
    let what = if !has_plain_lines {
        "this stipulation: only help and series play to mate, stalemate or check have it"
    } else if !rules.guarantees.include(Guarantees::ONLY_RESTRICTS | Guarantees::FIXED_GEOMETRY)
        || Side::BOTH.into_iter().any(|side| rules.selects(side))
    {
        "these conditions, attributes or pieces: a rule may only bar some steps for good"
    } else if tables.any(|table| !table.has_routes() || table.captures_in_passing())
        || rules.kinds().any(|kind| rules.promotions_of(kind) != rules.promotions())
    {
        "pieces that capture in passing, promote in their own way, or have too many paths to list"
    } else {
        return Ok(());
    };
    Err(Error::Stipulation(format!("TotalInvisible is not defined for {what}")))
}
