//! What two rules make of each other, by the positions of `fixtures/chess/rule-pairs.tsv`.

use fairyland_engine::{Engine, Format, Options, Source};

const CASES: &str = include_str!("../../../fixtures/chess/rule-pairs.tsv");
/// What stands for the lines of a position in which the side that is not to move is in check.
const ILLEGAL: &str = "illegal";
const REFUSED: &str = "refused";

/// The lines of the solution, with single blanks.
fn lines(commands: &str, plain: bool) -> Vec<String> {
    let text =
        format!("BeginProblem\nOption NoBoard Variation NoWk NoBk\n{commands}\nEndProblem\n");
    let (engine, source) = (Engine::new(), Source::new("test", &text));
    let (mut options, mut out) = (Options::default(), Vec::new());
    options.plain = plain;
    let summary = engine.run(&source).options(options).write(Format::Text, &mut out).unwrap();
    if let Some(error) = summary.errors.first() {
        let is_illegal = error.to_string().contains("is in check with");
        return vec![if is_illegal { ILLEGAL } else { REFUSED }.into()];
    }
    let out = String::from_utf8(out).unwrap();
    out.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn each_position_has_its_right_line_and_lacks_its_wrong_one() {
    for case in CASES.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let [name, commands, right, wrong] = case.split('\t').collect::<Vec<_>>()[..] else {
            panic!("four columns are needed: {case}");
        };
        for plain in [false, true] {
            let lines = lines(commands, plain);
            let has = |line: &str| lines.iter().any(|it| it == line);
            assert!(right == "-" || has(right), "{name} lacks {right}: {lines:#?}");
            assert!(!has(wrong), "{name} has {wrong}");
            assert!(right == REFUSED || !has(REFUSED), "{name} is refused");
            assert!(right == ILLEGAL || !has(ILLEGAL), "{name} is illegal");
        }
    }
}
