//! The chess commands as a user runs them: editors' calls, threads, limits, checkpoints and parts.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use fairyland_popeye::Twin;
use fairyland_prover::{Limits, Solver};
use pretty_assertions::assert_eq;
use tempfile::{TempDir, tempdir};

const SHORT: &str = "begin stip h#1 pieces white Ka1 Ra7b6 black Kh8 Ph5 option noboard";
const ENDLESS: &str = "begin stip #40 init option noboard";
const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7";

struct Outcome {
    status: i32,
    out: String,
    errors: String,
}

/// A working folder that holds the chess fixtures.
fn folder() -> TempDir {
    let folder = tempdir().unwrap();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/chess");
    for file in fs::read_dir(fixtures).unwrap().map(Result::unwrap) {
        if file.path().is_file() {
            fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
        }
    }
    folder
}

fn run(folder: &TempDir, arguments: &str, input: &str) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fairyland"));
    command.args(arguments.split_whitespace()).current_dir(folder);
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    Outcome { status: output.status.code().unwrap(), out, errors }
}

fn output(folder: &TempDir, arguments: &str, input: &str) -> String {
    let Outcome { status, out, errors } = run(folder, arguments, input);
    assert_eq!(status, 0, "{arguments}: {errors}");
    out
}

fn assert_refused(folder: &TempDir, arguments: &str, cause: &str) {
    let Outcome { status, out, errors } = run(folder, arguments, "");
    assert!(status == 2 && out.is_empty() && errors.contains(cause), "{arguments}: {errors}");
}

#[test]
fn an_editor_gets_a_banner_the_solution_and_a_timed_closing_line() {
    let (folder, input) = (folder(), format!("{SHORT} end"));
    fs::write(folder.path().join("p.inp"), &input).unwrap();
    for out in [output(&folder, "-maxmem 1024M p.inp", ""), output(&folder, "", &input)] {
        let (banner, rest) = out.split_once('\n').unwrap();
        assert!(banner.starts_with("fairyland v") && banner.ends_with("(1024 MB)"), "{banner}");
        let solution = "\n  1.h5-h4 Rb6-b8 #\n  1.Kh8-g8 Rb6-b8 #\n\nsolution finished. Time = ";
        assert!(rest.starts_with(solution), "{rest}");
    }
    assert_eq!(output(&folder, "-regression p.inp", ""), output(&folder, "solve p.inp", ""));
}

#[test]
fn the_quick_form_reads_an_ordinary_fen() {
    let folder = folder();
    let quick = format!("solve --fen {MORPHY} --stipulation #2 --option variations");
    assert_eq!(output(&folder, &quick, ""), output(&folder, "solve saved.inp", ""));
    let knight = output(&folder, "solve --fen 6rk/6pp/8/6N1/8/8/8/K7 --stipulation #1", "");
    assert!(knight.contains("1.Sg5-f7 # !"), "{knight}");
    assert_refused(&folder, "solve --fen 8/7 --stipulation #1", "this rank has 7 squares");
}

#[test]
fn threads_memory_and_shortcuts_change_no_byte() {
    let folder = folder();
    let files = "plays.inp options.inp twins.inp one-sided.inp";
    let solve = |flags| output(&folder, &format!("solve {flags} {files}"), "");
    let expected = solve("--threads 1");
    for flags in ["--threads 3", "--plain", "--memory 1K"] {
        assert_eq!(solve(flags), expected, "{flags}");
    }
}

#[test]
fn move_numbers_run_on_through_twins_and_select_first_moves() {
    let options = "StartMoveNumber 2 UpToMoveNumber 3 twin move a1 a2 end";
    assert_eq!(
        output(&folder(), "solve -", &format!("{SHORT} {options}")),
        "\na) \n\n  2  (Kh8-g8 )\n  1.Kh8-g8 Rb6-b8 #\n\
         \nb) wKa1-->a2  \n\n  3  (h5-h4 )\n  1.h5-h4 Rb6-b8 #\nPartial solution\n\n\n"
    );
}

#[test]
fn a_search_that_is_cut_short_says_so_and_the_next_problem_runs() {
    let (folder, next) = (folder(), SHORT.replace("begin", "next"));
    let stopped = run(&folder, "solve --time-limit 0.5 -", &format!("{ENDLESS} {next} end"));
    assert_eq!(stopped.status, 3);
    assert!(stopped.out.contains("incomplete: the search was stopped\nPartial solution\n"));
    assert!(stopped.out.ends_with("solution finished.\n\n\n"));
    let timed = output(&folder, "solve -", &format!("{ENDLESS} maxtime 1 end"));
    assert_eq!(timed, "\nPartial solution\n\n\n");
}

#[test]
fn a_solution_too_large_to_list_is_refused() {
    const COOKED: &str = "begin stip exact-ser-ze49 init end";
    let Outcome { status, out, errors } = run(&folder(), "solve -", COOKED);
    assert!(status == 2 && errors.contains("over the limit of 500000 moves listed"), "{errors}");
    assert!(out.ends_with("Partial solution\n\n\n"));

    let folder = folder();
    fs::write(folder.path().join("part"), run(&folder, "solve --part 1/1 -", COOKED).out).unwrap();
    let merged = run(&folder, "merge part", "");
    assert!(merged.status != 0 && merged.out.contains(" z\n"), "{}", merged.errors);
}

#[test]
fn the_first_solutions_are_found_however_many_there_are() {
    let problem = |moves, options| {
        let pieces = "pieces white Kc6 Qh2 Rg3 black Ka8 Pe7";
        let input = format!("begin stip exact-ser-+{moves} {pieces} option noboard {options} end");
        output(&folder(), "solve -", &input)
    };
    let lines = |text: &str| -> Vec<String> {
        text.lines().filter(|line| line.ends_with('+')).map(str::to_owned).collect()
    };
    assert_eq!(lines(&problem(3, "maxsolutions 70")), lines(&problem(3, ""))[..70]);
    assert_eq!(lines(&problem(7, "duplex maxsolutions 2")).len(), 4);
}

#[test]
fn a_protocol_is_appended_to_and_stays_under_the_working_folder() {
    let folder = folder();
    let input = |name| format!("{SHORT}\nprotocol {name}\nend");
    let twice = [(); 2].map(|()| output(&folder, "solve -", &input("log.txt"))).concat();
    assert_eq!(fs::read_to_string(folder.path().join("log.txt")).unwrap(), twice);
    for name in ["../log.txt", ".profile", "."] {
        let Outcome { status, errors, .. } = run(&folder, "solve -", &input(name));
        assert!(status == 2 && errors.contains("cannot write this protocol"), "{name}: {errors}");
    }
}

#[test]
fn parts_merge_into_the_whole_run() {
    let folder = folder();
    for name in ["options", "languages", "own-words", "saved-lines"] {
        for share in 1..=3 {
            let part = output(&folder, &format!("solve --part {share}/3 {name}.inp"), "");
            fs::write(folder.path().join(format!("{name}{share}")), part).unwrap();
        }
        for json in ["", "--json"] {
            let merged = output(&folder, &format!("merge {json} {name}3 {name}1 {name}2"), "");
            assert_eq!(merged, output(&folder, &format!("solve {json} {name}.inp"), ""));
        }
    }
    let part = fs::read_to_string(folder.path().join("options3")).unwrap();
    fs::write(folder.path().join("cut"), &part[..part.len() - 20]).unwrap();
    assert_refused(&folder, "merge options1 options3", "part 2/3 is missing");
    assert_refused(&folder, "merge options1 options2 options2", "part 2/3 is repeated");
    assert_refused(&folder, "merge options1 options2 languages3", "another run");
    assert_refused(&folder, "merge options1 options2 cut", "cut short");
    assert_refused(&folder, "merge options.inp", "not a part");
}

#[test]
fn a_checkpoint_resumes_wherever_it_was_cut_off() {
    let (folder, solve) = (folder(), "solve --checkpoint work twins.inp");
    let expected = output(&folder, "solve twins.inp", "");
    assert_eq!(output(&folder, solve, ""), expected);
    let saved = fs::read_to_string(folder.path().join("work")).unwrap();
    for length in [saved.len() / 3, saved.len() - 1] {
        fs::write(folder.path().join("work"), &saved[..length]).unwrap();
        assert_eq!(output(&folder, solve, ""), expected);
    }
    // With no time to search, the answer can only come from the checkpoint.
    assert_eq!(output(&folder, &format!("{solve} --time-limit 0"), ""), expected);
    assert_refused(&folder, "solve --checkpoint work saved.inp", "another problem");
    assert_refused(&folder, "solve --checkpoint goals.inp saved.inp", "not a checkpoint");
}

#[test]
fn saved_work_of_the_first_release_still_opens() {
    let folder = folder();
    let expected = output(&folder, "solve saved.inp", "");
    assert_eq!(output(&folder, "merge saved-1.part saved-2.part", ""), expected);
    let resume = "solve --time-limit 0 --checkpoint saved.checkpoint saved.inp";
    assert_eq!(output(&folder, resume, ""), expected);

    let expected = output(&folder, "solve saved-lines.inp", "");
    assert_eq!(output(&folder, "merge saved-lines-1.part saved-lines-2.part", ""), expected);
    // The checkpoint is of a part that was cut off half way.
    let resume = "solve --part 1/2 --checkpoint saved-lines.checkpoint saved-lines.inp";
    fs::write(folder.path().join("resumed"), output(&folder, resume, "")).unwrap();
    assert_eq!(output(&folder, "merge resumed saved-lines-2.part", ""), expected);
}

#[test]
fn parts_that_slice_differently_are_not_merged() {
    let folder = folder();
    let plain = output(&folder, "solve --plain --part 1/2 saved-lines.inp", "");
    fs::write(folder.path().join("plain"), plain).unwrap();
    let Outcome { status, errors, .. } = run(&folder, "merge plain saved-lines-2.part", "");
    assert!(status == 2 && errors.contains("divides this problem in another way"), "{errors}");
}

#[test]
fn json_written_twin_by_twin_is_the_whole_report() {
    let folder = folder();
    let text = fs::read_to_string(folder.path().join("twins.inp")).unwrap();
    let (source, solver) = (fairyland_source::Source::new("twins.inp", &text), Solver::new());
    let report = |problem: fairyland_popeye::Problem| {
        let solve = |twin: &Twin| solver.solve(twin.problem(), &Limits::default()).unwrap();
        let solutions: Vec<_> = problem.twins().iter().map(solve).collect();
        serde_json::to_string(&problem.report(&solutions)).unwrap() + "\n"
    };
    let problems = fairyland_popeye::read(&source, &fairyland_pieces::Catalogue::new());
    let expected: String = problems.map(Result::unwrap).map(report).collect();
    assert_eq!(output(&folder, "solve --json twins.inp", ""), expected);
}

#[test]
fn a_part_with_any_byte_changed_is_refused() {
    let folder = folder();
    let part = fs::read(folder.path().join("saved-1.part")).unwrap();
    for at in (0..part.len() - 1).step_by(part.len() / 40) {
        let mut damaged = part.clone();
        damaged[at] ^= 1;
        fs::write(folder.path().join("damaged"), damaged).unwrap();
        assert_refused(&folder, "merge damaged saved-2.part", "damaged");
    }
}

#[test]
fn the_list_has_codes_in_three_languages() {
    let folder = folder();
    let all: serde_json::Value = serde_json::from_str(&output(&folder, "list --json", "")).unwrap();
    assert_eq!(
        all["pieces"][1]["codes"],
        serde_json::json!({"english": "Q", "german": "D", "french": "D"})
    );
    assert!(
        output(&folder, "list conditions", "")
            .contains("AndernachChess (AndernachSchach, EchecsAndernach)")
    );
}
