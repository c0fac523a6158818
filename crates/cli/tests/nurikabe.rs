//! The Nurikabe commands, run as a user runs them.

use std::io::Write;
use std::process::{Command, Stdio};

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

/// The exit status, and both streams, of a call from the fixtures' folder.
fn run(arguments: &str, input: &str) -> (Option<i32>, String) {
    let mut child = Command::new(env!("CARGO_BIN_EXE_fairyland"))
        .args(arguments.split(' '))
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/nurikabe"))
        .env("NO_COLOR", "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn transcript(calls: &[&str]) -> String {
    let show = |call: &&str| {
        let (status, text) = run(call, "");
        format!("$ fairyland {call}\n{text}[{}]\n\n", status.unwrap())
    };
    calls.iter().map(show).collect()
}

fn json(arguments: &str, input: &str) -> (Option<i32>, Value) {
    let (status, text) = run(arguments, input);
    (status, serde_json::from_str(&text).unwrap())
}

#[test]
fn solve() {
    insta::assert_snapshot!(transcript(&[
        "solve lagoon.txt",
        "solve loose.txt",
        "solve clash.txt",
        "solve --json lagoon.txt loose.txt clash.txt",
        "solve --time-limit 0 lagoon.txt",
        "solve --time-limit 0 --json lagoon.txt",
        "solve lagoon-begun.txt",
    ]));
}

#[test]
fn check_and_explain() {
    insta::assert_snapshot!(transcript(&[
        "check lagoon.txt lagoon-wrong.txt",
        "check --json lagoon-wrong.txt",
        "check --json lagoon-begun.txt",
        "explain lagoon.txt",
        "explain --hint lagoon.txt lagoon-begun.txt",
        "explain --hint --json lagoon-begun.txt",
        "explain --hint lagoon-wrong.txt",
        "explain --hint --time-limit 0 lagoon.txt",
        "explain --json --time-limit 0 lagoon.txt",
        "check lagoon.txt clash.txt",
        "check ../tea-party.toml lagoon.txt",
        "check ../tea-party.toml",
    ]));
}

#[test]
fn solutions_are_listed_and_counted_up_to_a_limit() {
    let (status, few) = json("solve --json --all -", "? . .");
    assert_eq!((status, &few["solution_count"]), (Some(0), &json!(3)));
    assert_eq!(few["solutions"].as_array().unwrap().len(), 3);

    let roomy = format!("? . . .\n{}", ". . . .\n".repeat(5));
    let (status, listed) = json("solve --json --all -", &roomy);
    assert_eq!((status, &listed["complete"]), (Some(3), &json!(false)));
    assert_eq!(listed["solutions"].as_array().unwrap().len(), 1000);
    let (status, counted) = json("solve --json --count -", &roomy);
    assert_eq!(status, Some(0));
    assert!(counted["solution_count"].as_u64().unwrap() > 1000);
}

#[test]
fn what_is_generated_can_be_solved_and_checked() {
    let call = "generate nurikabe --size 8x6 --seed 5 --difficulty hard";
    let (_, made) = json(&format!("{call} --json"), "");
    for form in [call.to_owned(), format!("{call} --url")] {
        let (_, text) = run(&form, "");
        let solved =
            json!({"verdict": "unique", "solutions": [made["solution"]], "complete": true});
        assert_eq!(json("solve --json -", &text), (Some(0), solved));
        assert_eq!(json("explain --json -", &text).1["difficulty"], "hard");
    }
    let rows: Vec<String> = serde_json::from_value(made["solution"].clone()).unwrap();
    let check = format!("check --json {} -", made["url"].as_str().unwrap());
    assert_eq!(json(&check, &rows.join("\n")).1["verdict"], "solved");
    assert_eq!(run(&format!("{call} --time-limit 0"), "").0, Some(3));
    assert_eq!(run("generate nurikabe --size 1x1 --difficulty hard", "").0, Some(2));
}

#[test]
fn stray_separators_are_named_when_they_may_spoil_the_verdict() {
    const WARNING: &str = "with only separators in the ";
    for (grid, edge) in [
        ("1,,1,\n,,,\n1,,,", "last column"),
        ("1;;1\n;;\n1;;\n;;", "last row"),
        ("\t1\t\t1\n\t\t\t\n\t\t\t1", "first column"),
        (",,\n,,1\n,,\n1,,1", "first row"),
    ] {
        let board = format!("[[board]]\nnurikabe = \'\'\'\n{grid}\'\'\'\nblack = ['king a1']");
        for (call, input) in [
            ("solve -", grid),
            ("explain -", grid),
            ("render - --solution --format=svg -o-", grid),
            ("solve -", &board),
        ] {
            let (status, text) = run(call, input);
            assert!(status == Some(0) && text.contains(&format!("{WARNING}{edge}")), "{text}");
        }
    }
    // One is unique, and the other's empty cells are written out.
    for grid in [",,\n,1,\n,,", "1,.,.\n.,.,.\n.,.,."] {
        let (status, text) = run("solve -", grid);
        assert!(status == Some(0) && !text.contains(WARNING), "{text}");
    }
}
