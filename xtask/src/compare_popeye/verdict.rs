//! Whether the solvers agree on a case, and the smallest case on which they do not.

use anyhow::Result;

use super::answer::Answer;
use super::case::Case;
use super::solver::{Solver, Solvers};

const UNFINISHED: &str = "does not finish";

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// We hang or crash.
    Failure,
    Plain,
    Popeye,
}

impl Kind {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Failure => "FAILS",
            Self::Plain => "DIFFERS FROM --plain",
            Self::Popeye => "differs from Popeye",
        }
    }
}

pub enum Verdict {
    Agreed,
    /// Neither we nor Popeye take the position.
    Void,
    /// Only one of the two takes it, for this reason.
    Uncompared(String),
    Differs(Kind, Vec<String>),
}

/// A verdict for each case. With `only`, no solver is run that such a difference does not need.
pub fn judge(solvers: &Solvers, cases: &[Case], only: Option<Kind>) -> Result<Vec<Verdict>> {
    let ours = solvers.solve(Solver::Fairyland, cases)?;
    let ask = |solver, kind| match only {
        Some(only) if only != kind => Ok(ours.clone()),
        _ => solvers.solve(solver, cases),
    };
    let (plain, popeye) = (ask(Solver::Plain, Kind::Plain)?, ask(Solver::Popeye, Kind::Popeye)?);
    Ok((0..cases.len()).map(|at| verdict(&ours[at], &plain[at], &popeye[at])).collect())
}

fn verdict(ours: &Answer, plain: &Answer, popeye: &Answer) -> Verdict {
    let difference = |kind, other: &Answer, name| {
        let details = [ours.beyond(other, "ours"), other.beyond(ours, name)].concat();
        (ours != other && !details.is_empty()).then_some(Verdict::Differs(kind, details))
    };
    match (ours, plain, popeye) {
        (Answer::Failed(cause), ..) => return Verdict::Differs(Kind::Failure, vec![cause.clone()]),
        (Answer::Unfinished, _, Answer::Lines(_)) => {
            return Verdict::Differs(Kind::Failure, vec![UNFINISHED.into()]);
        }
        (Answer::Unfinished, ..) | (_, Answer::Unfinished, _) | (.., Answer::Unfinished) => {
            return Verdict::Uncompared(format!("a solver {UNFINISHED}"));
        }
        _ => {}
    }
    difference(Kind::Plain, plain, "plain").unwrap_or_else(|| match (ours, popeye) {
        (Answer::Lines(_), Answer::Refused(cause) | Answer::Failed(cause)) => {
            Verdict::Uncompared(format!("Popeye: {cause}"))
        }
        (Answer::Refused(cause), Answer::Lines(_)) => Verdict::Uncompared(format!("ours: {cause}")),
        (Answer::Lines(_), _) | (_, Answer::Lines(_)) => {
            difference(Kind::Popeye, popeye, "Popeye").unwrap_or(Verdict::Agreed)
        }
        _ => Verdict::Void,
    })
}

/// Takes from `case` whatever a difference of this kind does not need.
pub fn shrink(solvers: &Solvers, mut case: Case, kind: Kind, details: &[String]) -> Result<Case> {
    let differing = |cases: Vec<Case>| -> Result<Vec<Case>> {
        let verdicts = judge(solvers, &cases, Some(kind))?;
        let differs = |verdict: &Verdict| matches!(verdict, Verdict::Differs(it, _) if *it == kind);
        Ok(cases.into_iter().zip(verdicts).filter(|it| differs(&it.1)).map(|it| it.0).collect())
    };
    // Each try of a hang would cost the watchdog's whole time.
    if details == [UNFINISHED] {
        return Ok(case);
    }
    // Often the units that a differing line names are all that it needs.
    let named = details.first().map(|line| case.with_units_named_in(line));
    case = differing(named.into_iter().collect())?.pop().unwrap_or(case);
    loop {
        let steps = differing(case.simpler())?;
        let Some(first) = steps.first() else { return Ok(case) };
        // Most steps are independent, so try the first two together, the first three, and so on.
        let joined = steps[1..].iter().scan(first.clone(), |sum, step| {
            *sum = sum.changed_like(&case, step);
            Some(sum.clone())
        });
        case = differing(joined.collect())?.pop().unwrap_or_else(|| first.clone());
    }
}
