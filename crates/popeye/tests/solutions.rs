//! What is printed for the files of `fixtures/chess`. Popeye prints the same lines, except that
//! it lacks the commands of `own-words`, and keeps other solutions under `MaxSolutions`.

use fairyland_pieces::Catalogue;
use fairyland_popeye::Problem;
use fairyland_prover::{Limits, Solution, Solver};
use fairyland_source::Source;

fn each_problem(name: &str, show: impl Fn(&Problem, &[Solution]) -> String) -> String {
    let path = format!("{}/../../fixtures/chess/{name}.inp", env!("CARGO_MANIFEST_DIR"));
    let source = Source::decode(name, &std::fs::read(path).unwrap()).unwrap();
    let solver = Solver::new();
    let solve = |problem: Problem| {
        let twins = problem.twins().iter();
        let solutions = twins.map(|twin| solver.solve(twin.problem(), &Limits::default()).unwrap());
        show(&problem, &solutions.collect::<Vec<_>>())
    };
    fairyland_popeye::read(&source, &Catalogue::new()).map(Result::unwrap).map(solve).collect()
}

#[test]
fn text() {
    for name in ["plays", "goals", "options", "twins", "languages", "own-words"] {
        insta::assert_snapshot!(name, each_problem(name, Problem::text), name);
    }
}

#[test]
fn json() {
    insta::assert_snapshot!(each_problem("saved", |problem, solutions| {
        serde_json::to_string_pretty(&problem.report(solutions)).unwrap()
    }));
}
