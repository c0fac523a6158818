//! `cargo xtask compare-popeye`: our answers beside Popeye's and `--plain`'s, on random positions.

mod answer;
mod case;
mod listed;
mod random;
mod registry;
mod solver;
mod verdict;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use xshell::Shell;

use self::case::Case;
use self::listed::ListedFaults;
use self::registry::{Registry, Rule};
use self::solver::Solvers;
use self::verdict::{Kind, Verdict};
use crate::workspace;

/// About so many problems go to one process.
const BATCH: usize = 400;
/// How often positions that cannot be compared are replaced by new ones.
const REDRAWS: usize = 5;
/// Of the differences in a series that look like a listed fault, so many are shrunk to make sure.
const AUDITED: usize = 1;
/// The lines shown of each solver's side of a difference.
const SHOWN_LINES: usize = 2;

/// Compare our solutions with Popeye's and with --plain on random positions
#[derive(clap::Args)]
pub struct Args {
    /// Popeye's binary
    popeye: PathBuf,
    /// A condition (with options, or else with each of its examples), an attribute, `Neutral` or a
    /// piece code; `A+B` takes two together. Each is tried alone and beside two random others
    /// [default: every condition and attribute]
    #[arg(value_name = "RULE")]
    rules: Vec<String>,
    /// Try each rule beside each other condition and attribute instead
    #[arg(long)]
    pairs: bool,
    /// With --pairs, pair the named rules only with each other
    #[arg(long, requires = "pairs")]
    among: bool,
    /// Try each rule alone only
    #[arg(long, conflicts_with = "pairs")]
    alone: bool,
    /// Try each rule beside two random others only
    #[arg(long, conflicts_with_all = ["pairs", "alone"])]
    beside: bool,
    /// At most so many units besides the kings
    #[arg(long, default_value_t = 11)]
    units: usize,
    /// Positions for each rule alone, and as many beside others [default: 100, or 2 for each pair]
    #[arg(long)]
    positions: Option<usize>,
    /// Use orthodox units only, unless a rule names others
    #[arg(long)]
    orthodox: bool,
    /// Ask this of every position, instead of a random one of several short stipulations
    #[arg(long)]
    stipulation: Option<String>,
    /// The same seed draws the same positions
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Shrink and show at most so many differences for each rule or pair
    #[arg(long, default_value_t = 4)]
    show: usize,
    /// Also show the differences that a listed fault explains
    #[arg(long)]
    listed: bool,
    /// Give a position up after so many seconds
    #[arg(long, default_value_t = 3)]
    watchdog: u64,
    /// Our binary [default: build one]
    #[arg(long)]
    fairyland: Option<PathBuf>,
}

/// Rules that every position of a series has, and how many random others join them.
struct Series<'a> {
    rules: Vec<&'a Rule>,
    others: usize,
}

/// What became of the positions of a series that could be compared.
#[derive(Clone, Copy, Default)]
struct Counts {
    agreed: usize,
    listed: usize,
    unexplained: usize,
}

#[derive(Default)]
struct Tally {
    counts: Vec<Counts>,
    /// Listed faults and refusals, each with its count and the first conditions that met it.
    remarks: BTreeMap<String, (usize, String)>,
    seen: BTreeSet<String>,
}

struct Sweep<'a> {
    args: &'a Args,
    solvers: &'a Solvers,
    registry: &'a Registry,
    listed: ListedFaults,
    rng: ChaCha8Rng,
    tally: Tally,
}

pub fn run(shell: &Shell, args: &Args) -> Result<()> {
    let fairyland = args.fairyland.clone().map_or_else(|| workspace::build(shell, "dev"), Ok)?;
    let watchdog = Duration::from_secs(args.watchdog);
    let solvers = Solvers::new(shell, &fairyland, &args.popeye, watchdog)?;
    let registry = Registry::read(shell, &solvers)?;
    let named = |text: &String| text.split('+').map(|it| registry.rule(it, &solvers)).collect();
    let mut subjects: Vec<Vec<Rule>> = args.rules.iter().map(named).collect::<Result<_>>()?;
    if subjects.is_empty() {
        subjects.extend(registry.rules.iter().map(|rule| vec![rule.clone()]));
    }
    let mut sweep = Sweep {
        args,
        solvers: &solvers,
        registry: &registry,
        listed: ListedFaults::read(shell)?,
        rng: ChaCha8Rng::seed_from_u64(args.seed),
        tally: Tally::default(),
    };
    let positions = args.positions.unwrap_or(if args.pairs { 2 } else { 100 }).max(1);
    for series in plan(args, &subjects, &registry).chunks(BATCH.div_ceil(positions)) {
        sweep.compare(series, positions)?;
    }
    let Tally { counts, remarks, .. } = sweep.tally;
    for (remark, (count, conditions)) in remarks {
        println!("{count:6} x {remark} (first: {conditions})");
    }
    let sum = |part: fn(&Counts) -> usize| counts.iter().map(part).sum::<usize>();
    let (agreed, listed) = (sum(|it| it.agreed), sum(|it| it.listed));
    let unexplained = sum(|it| it.unexplained);
    println!(
        "{agreed} positions agree, {listed} show a listed fault, {unexplained} differ otherwise"
    );
    ensure!(unexplained == 0, "there are differences that no listed fault explains");
    Ok(())
}

fn plan<'a>(args: &Args, subjects: &'a [Vec<Rule>], registry: &'a Registry) -> Vec<Series<'a>> {
    let mut plan = Vec::new();
    for (at, subject) in subjects.iter().enumerate() {
        let series = |partner: Option<&'a Rule>, others| Series {
            rules: subject.iter().chain(partner).collect(),
            others,
        };
        if args.among {
            let both = |other: &'a Vec<Rule>| subject.iter().chain(other).collect();
            plan.extend(subjects[at + 1..].iter().map(|it| Series { rules: both(it), others: 0 }));
        } else if args.pairs {
            let already_paired = if args.rules.is_empty() { at + 1 } else { 0 };
            let partners = registry.rules[already_paired..].iter();
            plan.extend(partners.map(|partner| series(Some(partner), 0)));
        } else {
            plan.extend((!args.beside).then(|| series(None, 0)));
            plan.extend((!args.alone).then(|| series(None, 2)));
        }
    }
    plan
}

impl Sweep<'_> {
    fn compare(&mut self, series: &[Series<'_>], positions: usize) -> Result<()> {
        let mut wanted = vec![positions; series.len()];
        let mut differences = vec![Vec::new(); series.len()];
        for _ in 0..REDRAWS {
            let owners: Vec<usize> =
                (0..series.len()).flat_map(|at| vec![at; wanted[at]]).collect();
            let cases: Vec<Case> = owners.iter().map(|&at| self.draw(&series[at])).collect();
            let verdicts = verdict::judge(self.solvers, &cases, None)?;
            for ((at, case), verdict) in owners.into_iter().zip(cases).zip(verdicts) {
                match verdict {
                    Verdict::Void => continue,
                    Verdict::Uncompared(remark) => {
                        self.remark(remark, &case);
                        continue;
                    }
                    Verdict::Agreed => {}
                    Verdict::Differs(kind, lines) => differences[at].push((case, kind, lines)),
                }
                wanted[at] -= 1;
            }
        }
        for ((series, differences), wanted) in series.iter().zip(differences).zip(wanted) {
            let agreed = positions - wanted - differences.len();
            let counts = self.explain(differences, Counts { agreed, ..Counts::default() })?;
            if !self.args.pairs {
                let names: Vec<_> = series.rules.iter().map(|rule| rule.name()).collect();
                let (names, Counts { agreed, listed, unexplained }) = (names.join("+"), counts);
                let others = if series.others == 0 { "alone" } else { "beside others" };
                println!("{names} {others}: {agreed} agree, {listed} listed, {unexplained} differ");
            }
            self.tally.counts.push(counts);
        }
        Ok(())
    }

    /// Counts the differences of one series. Shrinking costs as much as fifty positions, so only
    /// the first few are shrunk.
    fn explain(
        &mut self,
        differences: Vec<(Case, Kind, Vec<String>)>,
        mut counts: Counts,
    ) -> Result<Counts> {
        let mut to_shrink =
            [self.args.show, if self.args.listed { self.args.show } else { AUDITED }];
        for (case, kind, lines) in differences {
            let mut fault = self.fault(&case, kind, &lines);
            if fault.is_none() && kind == Kind::Popeye && self.judge_alone(&case)?.is_none() {
                counts.agreed += 1;
                continue;
            }
            let left = &mut to_shrink[usize::from(fault.is_some())];
            if *left > 0 {
                *left -= 1;
                fault = self.show(case.clone(), kind, &lines)?;
            }
            counts.unexplained += usize::from(fault.is_none());
            counts.listed += usize::from(fault.is_some());
            fault.into_iter().for_each(|fault| self.remark(fault, &case));
        }
        Ok(counts)
    }

    fn fault(&self, case: &Case, kind: Kind, lines: &[String]) -> Option<String> {
        let fault = self.listed.explaining(case, lines).filter(|_| kind == Kind::Popeye);
        fault.map(|fault| format!("listed fault `{fault}`"))
    }

    fn draw(&mut self, series: &Series<'_>) -> Case {
        let others = self.registry.rules.choose_multiple(&mut self.rng, series.others);
        let rules: Vec<&Rule> = series.rules.iter().copied().chain(others).collect();
        random::case(&rules, self.args, &mut self.rng)
    }

    fn remark(&mut self, remark: String, case: &Case) {
        self.tally.remarks.entry(remark).or_insert_with(|| (0, case.conditions.join(" "))).0 += 1;
    }

    /// Popeye carries some state from one problem to the next, so only a run by itself counts.
    fn judge_alone(&self, case: &Case) -> Result<Option<(Kind, Vec<String>)>> {
        Ok(match verdict::judge(self.solvers, std::slice::from_ref(case), None)?.pop() {
            Some(Verdict::Differs(kind, lines)) => Some((kind, lines)),
            _ => None,
        })
    }

    /// Shrinks a difference, and gives the listed fault that explains it. Any other is printed.
    fn show(&mut self, case: Case, kind: Kind, lines: &[String]) -> Result<Option<String>> {
        let case = verdict::shrink(self.solvers, case, kind, lines)?;
        let Some((kind, lines)) = self.judge_alone(&case)? else {
            let carried = "Popeye differs only after other problems in the same file";
            return Ok((kind == Kind::Popeye).then(|| carried.into()));
        };
        let fault = self.fault(&case, kind, &lines);
        if (fault.is_none() || self.args.listed)
            && self.tally.seen.insert(case.features().join(" "))
        {
            let heading = fault.as_deref().unwrap_or(kind.heading());
            println!("{heading}: {}", case.commands().join("  "));
            for side in
                lines.chunk_by(|one, next| one.starts_with("ours") == next.starts_with("ours"))
            {
                side.iter().take(SHOWN_LINES).for_each(|line| println!("    {line}"));
                if side.len() > SHOWN_LINES {
                    println!("    and {} more", side.len() - SHOWN_LINES);
                }
            }
        }
        Ok(fault)
    }
}
