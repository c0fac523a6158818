//! `cargo xtask compare-popeye`: our answers beside Popeye's and `--plain`'s, on random positions.

mod answer;
mod case;
mod listed;
mod random;
mod registry;
mod series;
mod solver;
mod verdict;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use anyhow::{Result, ensure};
use xshell::Shell;

use self::listed::ListedFaults;
use self::registry::{Registry, Rule};
use self::series::{Comparison, Findings, Series};
use self::solver::Solvers;
use crate::workspace;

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
    /// Positions for each rule alone, and as many beside others [default: 200, or 2 for each pair]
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
    /// Also show the differences that a listed fault explains
    #[arg(long)]
    listed: bool,
    /// Give a position up after so many seconds
    #[arg(long, default_value_t = 3)]
    watchdog: u64,
    /// Compare so many rules at a time [default: one for each core]
    #[arg(long)]
    threads: Option<usize>,
    /// Our binary [default: build one]
    #[arg(long)]
    fairyland: Option<PathBuf>,
}

/// The findings of all series so far.
#[derive(Default)]
struct Tally {
    agreed: usize,
    listed: usize,
    unexplained: usize,
    /// Listed faults and refusals, each with its count and the first conditions that met it.
    remarks: BTreeMap<String, (usize, String)>,
    /// The features of the differences that have been shown.
    shown: BTreeSet<Vec<String>>,
}

impl Tally {
    fn add(&mut self, series: &Series<'_>, findings: Findings, args: &Args) {
        let Findings { agreed, listed, unexplained, remarks, differences } = findings;
        for (remark, conditions) in remarks {
            self.remarks.entry(remark).or_insert((0, conditions)).0 += 1;
        }
        for difference in differences.iter().filter(|it| it.fault.is_none() || args.listed) {
            if self.shown.insert(difference.case.features()) {
                print!("{difference}");
            }
        }
        if agreed + listed + unexplained == 0 && !args.pairs {
            println!("{series}: Popeye takes no position");
        } else if !args.pairs {
            println!("{series}: {agreed} agree, {listed} listed, {unexplained} differ");
        }
        self.agreed += agreed;
        self.listed += listed;
        self.unexplained += unexplained;
    }
}

pub fn run(shell: &Shell, args: &Args) -> Result<()> {
    let fairyland = args.fairyland.clone().map_or_else(|| workspace::build(shell, "quick"), Ok)?;
    let watchdog = Duration::from_secs(args.watchdog);
    let new_solvers = || Solvers::new(shell, &fairyland, &args.popeye, watchdog);
    let solvers = new_solvers()?;
    let registry = Registry::read(shell, &solvers)?;
    let named = |text: &String| text.split('+').map(|it| registry.rule(it, &solvers)).collect();
    let mut subjects: Vec<Vec<Rule>> = args.rules.iter().map(named).collect::<Result<_>>()?;
    if subjects.is_empty() {
        subjects.extend(registry.rules.iter().map(|rule| vec![rule.clone()]));
    }
    let (registry, listed) = (&registry, &ListedFaults::read(shell)?);
    let positions = args.positions.unwrap_or(if args.pairs { 2 } else { 200 }).max(1);
    let threads = args.threads.unwrap_or(std::thread::available_parallelism()?.get()).max(1);
    let waiting = Mutex::new(plan(args, &subjects, registry).into_iter());
    let next = || waiting.lock().expect("no thread panics with the lock").next();
    let mut tally = Tally::default();
    std::thread::scope(|scope| -> Result<()> {
        let (sender, finished) = mpsc::channel();
        for _ in 0..threads {
            let comparison = Comparison { args, registry, listed, solvers: new_solvers()? };
            let sender = sender.clone();
            scope.spawn(move || {
                std::iter::from_fn(next)
                    .map(|series| (comparison.of(&series, positions), series))
                    .all(|findings| sender.send(findings).is_ok())
            });
        }
        drop(sender);
        for (findings, series) in finished {
            tally.add(&series, findings?, args);
        }
        Ok(())
    })?;
    let Tally { agreed, listed, unexplained, remarks, .. } = tally;
    for (remark, (count, conditions)) in remarks {
        println!("{count:6} x {remark} (first: {conditions})");
    }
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
