//! A fuzz target for every reader. Each must refuse bad input without a panic, and what it accepts
//! must be usable. `cargo xtask fuzz` runs them under libFuzzer, and the tests on seeded mutations.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use fairyland_grid::{Board, Square, Stop, Terrain};
use fairyland_nurikabe::Shading;
use fairyland_pieces::{Catalogue, Definition, Side};
use fairyland_prover::{Limits, Problem, Solver};
use fairyland_rules::{Position, Setup, Unit};
use fairyland_source::{Fault, Source};

/// One reader.
pub struct Target {
    /// Its name for `cargo xtask fuzz`.
    pub name: &'static str,
    /// Files or folders of valid input, from the top of the checkout.
    seeds: &'static [&'static str],
    read: fn(&Source) -> Result<(), Fault>,
}

/// Every reader.
pub static TARGETS: [Target; 9] = [
    Target { name: "popeye", seeds: &["fixtures/chess"], read: popeye },
    Target { name: "fen", seeds: &["xtask/fuzz/seeds/fen"], read: fen },
    Target {
        name: "piece",
        seeds: &["xtask/fuzz/seeds/piece"],
        read: |source| piece(&Definition::new(source.text())),
    },
    Target {
        name: "betza",
        seeds: &["xtask/fuzz/seeds/betza"],
        read: |source| piece(&Definition::betza(source.text())),
    },
    Target { name: "grid", seeds: &["fixtures/nurikabe"], read: nurikabe },
    Target { name: "url", seeds: &["fixtures/nurikabe/forms/url.txt"], read: nurikabe },
    Target {
        name: "puzzle",
        seeds: &["fixtures/tea-party.toml", "fixtures/wonderland"],
        read: wonderland,
    },
    Target {
        name: "checkpoint",
        seeds: &["fixtures/chess/saved.checkpoint"],
        read: |source| saved_work(source, "checkpoint"),
    },
    Target {
        name: "part",
        seeds: &["fixtures/chess/saved-1.part", "fixtures/chess/saved-2.part"],
        read: |source| saved_work(source, "part"),
    },
];

impl Target {
    /// Reads `bytes`, and panics only if the reader is at fault.
    pub fn run(&self, bytes: &[u8]) {
        if let Ok(source) = Source::decode("input", bytes)
            && let Err(fault) = (self.read)(&source)
        {
            assert!(source.locate(fault).to_string().starts_with("input"));
        }
    }

    /// The files to start mutating from.
    pub fn seeds(&self) -> Vec<PathBuf> {
        let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        self.seeds.iter().flat_map(|path| files(checkout.join(path))).collect()
    }
}

fn files(path: PathBuf) -> Vec<PathBuf> {
    let Ok(folder) = fs::read_dir(&path) else { return vec![path] };
    let mut found: Vec<_> = folder.flatten().flat_map(|entry| files(entry.path())).collect();
    found.sort();
    found
}

static SOLVER: LazyLock<Solver> = LazyLock::new(|| Solver::with_threads(NonZeroUsize::MIN));

/// Long enough to get into a search, which is not what is being tested.
fn brief() -> Stop {
    Stop::new().after(Duration::from_millis(1))
}

fn solve(problem: &Problem) -> Option<fairyland_prover::Solution> {
    let mut limits = Limits::default();
    limits.stop = brief();
    SOLVER.solve(problem, &limits).ok()
}

fn popeye(source: &Source) -> Result<(), Fault> {
    for problem in fairyland_popeye::read(source, &Catalogue::new()).flatten().take(2) {
        let solutions: Vec<_> =
            problem.twins().iter().take(3).map_while(|twin| solve(twin.problem())).collect();
        problem.text(&solutions);
    }
    Ok(())
}

fn fen(source: &Source) -> Result<(), Fault> {
    let (setup, _) = Setup::from_fen(source.text())?;
    solve(&Problem::new(setup, "h#1".parse()?));
    Ok(())
}

fn piece(definition: &Definition) -> Result<(), Fault> {
    let piece = Catalogue::new().define("subject", definition)?;
    let mut setup = Setup::new(Board::with_terrain(
        Terrain::from_rows(["o~~o", "~~o~", "~o~~"]).expect("a terrain"),
    ));
    setup.units.insert(Square::new(1, 1), Unit::new(Side::White, piece.clone()));
    setup.units.insert(Square::new(2, 1), Unit::new(Side::Black, piece));
    Position::new(&setup, Side::White).inspect(|position| _ = position.perft(3)).ok();
    Ok(())
}

fn nurikabe(source: &Source) -> Result<(), Fault> {
    Shading::read_with_clues(source.text()).ok();
    let puzzle: fairyland_nurikabe::Puzzle = source.text().parse()?;
    assert_eq!(puzzle.url().parse().as_ref(), Ok(&puzzle));
    if puzzle.size().area() <= 100 {
        fairyland_nurikabe::solve(&puzzle, &brief());
    }
    Ok(())
}

fn wonderland(source: &Source) -> Result<(), Fault> {
    fairyland_wonderland::read_pieces(source.text(), &mut Catalogue::new()).ok();
    fairyland_wonderland::Puzzle::read(source.text(), &Catalogue::new()).map(drop)
}

fn saved_work(source: &Source, kind: &str) -> Result<(), Fault> {
    let problem = Problem::new(Setup::from_fen("kbK5/pp6/1P6/8/8/8/8/R7")?.0, "#2".parse()?);
    let job = fairyland_prover::internal::prepare(&SOLVER, &problem).expect("the saved problem");
    for result in fairyland::internal::read_saved_work(source, kind).unwrap_or_default() {
        result.restore(&job, &Catalogue::new());
    }
    Ok(())
}
