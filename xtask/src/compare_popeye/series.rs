//! The positions of one rule, alone or beside others: drawn, compared, and their differences shrunk.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::Result;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::answer::Answer;
use super::case::Case;
use super::listed::ListedFaults;
use super::registry::{Registry, Rule};
use super::solver::{Solver, Solvers};
use super::verdict::{self, Kind, Verdict};
use super::{Args, random};

/// How often positions that cannot be compared are replaced by new ones.
const REDRAWS: usize = 20;
/// At most so many are drawn to find one that we take. Few suit SAT, or a Dister's squares.
const MOST_DRAWS_EACH: usize = 256;
/// The lines shown of each solver's side of a difference.
const SHOWN_LINES: usize = 2;

/// Rules that every position of a series has, and how many random others join them.
pub struct Series<'a> {
    pub rules: Vec<&'a Rule>,
    pub others: usize,
}

impl fmt::Display for Series<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.rules.iter().map(|rule| rule.name()).collect();
        let others = if self.others == 0 { "alone" } else { "beside others" };
        write!(out, "{} {others}", names.join("+"))
    }
}

/// A case on which the solvers disagree.
pub struct Difference {
    pub case: Case,
    kind: Kind,
    lines: Vec<String>,
    /// The listed fault that explains it.
    pub fault: Option<String>,
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heading = self.fault.as_deref().unwrap_or(self.kind.heading());
        writeln!(out, "{heading}: {}", self.case.commands().join("  "))?;
        let is_ours = |line: &String| line.starts_with("ours");
        for side in self.lines.chunk_by(|one, next| is_ours(one) == is_ours(next)) {
            side.iter().take(SHOWN_LINES).try_for_each(|line| writeln!(out, "    {line}"))?;
            if side.len() > SHOWN_LINES {
                writeln!(out, "    and {} more", side.len() - SHOWN_LINES)?;
            }
        }
        Ok(())
    }
}

/// What became of the positions of a series.
#[derive(Default)]
pub struct Findings {
    pub agreed: usize,
    pub listed: usize,
    pub unexplained: usize,
    /// Each listed fault or refusal, with the conditions that met it.
    pub remarks: Vec<(String, String)>,
    pub differences: Vec<Difference>,
}

pub struct Comparison<'a> {
    pub args: &'a Args,
    pub registry: &'a Registry,
    pub listed: &'a ListedFaults,
    pub solvers: Solvers,
}

impl Comparison<'_> {
    /// The positions depend only on the seed and the series, so one rule can be run again by itself.
    pub fn of(&self, series: &Series<'_>, positions: usize) -> Result<Findings> {
        let mut seed = DefaultHasher::new();
        (self.args.seed, series.to_string()).hash(&mut seed);
        let rng = &mut ChaCha8Rng::seed_from_u64(seed.finish());
        let mut findings = Findings::default();
        // The first positions are not sifted, so that Popeye also judges some that we refuse.
        let mut cases = self.draw(series, positions, rng);
        for round in 0..REDRAWS {
            let verdicts = verdict::judge(&self.solvers, &cases, None)?;
            for (case, verdict) in cases.into_iter().zip(verdicts) {
                self.count(case, verdict, &mut findings)?;
            }
            let wanted = positions - findings.agreed - findings.listed - findings.unexplained;
            let is_unknown_to_popeye = round > 0 && wanted == positions;
            if wanted == 0 || is_unknown_to_popeye {
                break;
            }
            cases = self.draw_solvable(series, wanted, rng)?;
        }
        Ok(findings)
    }

    fn draw(&self, series: &Series<'_>, count: usize, rng: &mut impl Rng) -> Vec<Case> {
        let one = |_| {
            let others = self.registry.rules.choose_multiple(rng, series.others);
            let rules: Vec<&Rule> = series.rules.iter().copied().chain(others).collect();
            random::case(&rules, self.args, rng)
        };
        (0..count).map(one).collect()
    }

    /// At most `count` cases that we take. Asking us costs a tenth of asking Popeye.
    fn draw_solvable(
        &self,
        series: &Series<'_>,
        count: usize,
        rng: &mut impl Rng,
    ) -> Result<Vec<Case>> {
        let mut solvable = Vec::new();
        for _ in 0..MOST_DRAWS_EACH {
            let cases = self.draw(series, count - solvable.len(), rng);
            let answers = self.solvers.solve(Solver::Fairyland, &cases)?;
            let taken =
                cases.into_iter().zip(answers).filter(|it| matches!(it.1, Answer::Lines(_)));
            solvable.extend(taken.map(|it| it.0));
        }
        Ok(solvable)
    }

    fn count(&self, case: Case, verdict: Verdict, findings: &mut Findings) -> Result<()> {
        let conditions = case.conditions.join(" ");
        match verdict {
            Verdict::Void => {}
            Verdict::Uncompared(remark) => findings.remarks.push((remark, conditions)),
            Verdict::Agreed => findings.agreed += 1,
            Verdict::Differs(kind, lines) => {
                let mut difference =
                    self.without_needless_rule(self.difference(case, kind, lines))?;
                if difference.fault.is_none() || self.args.listed {
                    let Some(smallest) = self.shrunk(difference)? else {
                        findings.agreed += 1;
                        return Ok(());
                    };
                    difference = smallest;
                }
                findings.listed += usize::from(difference.fault.is_some());
                findings.unexplained += usize::from(difference.fault.is_none());
                findings.remarks.extend(difference.fault.clone().map(|it| (it, conditions)));
                findings.differences.push(difference);
            }
        }
        Ok(())
    }

    fn difference(&self, case: Case, kind: Kind, lines: Vec<String>) -> Difference {
        let fault = self.listed.explaining(&case, &lines).filter(|_| kind == Kind::Popeye);
        Difference { fault: fault.map(|it| format!("listed fault `{it}`")), case, kind, lines }
    }

    /// A listed fault may hide another difference. That is given instead, if it shows without one
    /// of the rules, or without kings.
    fn without_needless_rule(&self, difference: Difference) -> Result<Difference> {
        if difference.fault.is_none() {
            return Ok(difference);
        }
        let mut cases = difference.case.with_fewer_rules();
        cases.retain(|case| self.listed.explaining(case, &difference.lines).is_none());
        let verdicts = verdict::judge(&self.solvers, &cases, Some(Kind::Popeye))?;
        let mut others =
            cases.into_iter().zip(verdicts).filter_map(|(case, verdict)| match verdict {
                Verdict::Differs(kind, lines) => Some(self.difference(case, kind, lines)),
                _ => None,
            });
        Ok(others.find(|other| other.fault.is_none()).unwrap_or(difference))
    }

    /// Popeye carries some state from one problem to the next, so only a run by itself counts.
    fn judge_alone(&self, case: Case) -> Result<Option<Difference>> {
        Ok(match verdict::judge(&self.solvers, std::slice::from_ref(&case), None)?.pop() {
            Some(Verdict::Differs(kind, lines)) => Some(self.difference(case, kind, lines)),
            _ => None,
        })
    }

    /// The smallest case that still differs, or nothing if the solvers agree on it by itself.
    fn shrunk(&self, Difference { case, .. }: Difference) -> Result<Option<Difference>> {
        let Some(whole) = self.judge_alone(case)? else { return Ok(None) };
        let smallest =
            verdict::shrink(&self.solvers, whole.case.clone(), whole.kind, &whole.lines)?;
        Ok(self.judge_alone(smallest)?.or(Some(whole)))
    }
}
