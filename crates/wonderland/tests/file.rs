//! Reading and writing the puzzle file.

use fairyland_grid::{Board, Ground, Size, Square, Terrain};
use fairyland_pieces::{Catalogue, Language, Side, Target};
use fairyland_source::Source;
use fairyland_wonderland::{Options, Puzzle, read_pieces, solve};
use pretty_assertions::assert_eq;

const EVERY_KEY: &str = include_str!("../../../fixtures/wonderland/every-key.toml");
const EVERY_WORD: &str = include_str!("../../../fixtures/pieces/every-word.toml");
const SMALL: &str = r#"place = ["march-hare"]
[[board]]
terrain = """
o~o
~~~
ooo
"""
white = ["king c1", "rook b1 b2"]
black = ["king a3"]
"#;

/// The report as JSON, or the error as a user sees it.
fn outcome(text: &str) -> Result<String, String> {
    let source = Source::new("p.toml", text);
    let report = Puzzle::read(source.text(), &Catalogue::new())
        .and_then(|puzzle| solve(&puzzle, &Options::default()))
        .map_err(|fault| source.locate(fault).to_string())?;
    Ok(serde_json::to_string(&report).unwrap())
}

#[test]
fn the_stored_file_still_opens_and_solves_alike() {
    let puzzle = Puzzle::read(EVERY_KEY, &Catalogue::new()).unwrap();
    let report = solve(&puzzle, &Options::default()).unwrap();
    let placements = report.boards.iter().flat_map(|board| {
        board.placements.iter().map(|it| format!("{}: {} {}\n", board.name, it.piece, it.square))
    });
    insta::assert_snapshot!(placements.collect::<String>());
    assert_eq!(outcome(&puzzle.to_string()), outcome(EVERY_KEY));
}

#[test]
fn the_stored_pieces_keep_their_codes_and_moves() {
    let mut catalogue = Catalogue::new();
    read_pieces(EVERY_WORD, &mut catalogue).unwrap();
    let pattern = |at: Square, period| (at.file() + 2 * at.rank()).is_multiple_of(period);
    let ground = |at| if pattern(at, 3) { Ground::Land } else { Ground::Water };
    let board = Board::with_terrain(Terrain::from_fn(Size::CHESS, ground));
    let occupant = |at| pattern(at, 7).then_some(Side::Black);
    let mut lines = String::new();
    for piece in catalogue.iter().skip(Catalogue::new().iter().count()) {
        for (side, from) in [(Side::White, "d4"), (Side::Black, "f7")] {
            let targets = piece.targets(&board, side, from.parse().unwrap(), occupant).unwrap();
            let word = |it: &Target| match it.capture {
                Some(victim) => format!(" x{victim}-{}", it.to),
                None => format!(" {}", it.to),
            };
            let moves: String = targets.iter().map(word).collect();
            lines += &format!("{piece} {} {side} {from}:{moves}\n", piece.code(Language::French));
        }
    }
    insta::assert_snapshot!(lines);
}

#[test]
fn other_ways_to_type_it_give_the_same_result() {
    for typed in [
        SMALL.to_uppercase(),
        format!("\u{feff}{}", SMALL.replace('\n', "\r\n\r\n")),
        SMALL.replace(' ', "\u{a0}"),
        SMALL.replace(' ', "\t"),
        SMALL.replace("march-hare", " March Hare").replace("b1 b2", "b1, b2;"),
        SMALL.replace("o~o", "  o, ~, o"),
    ] {
        assert_eq!(outcome(&typed), Ok(outcome(SMALL).unwrap()), "{typed}");
    }
}

#[test]
fn each_fault_is_named_and_placed() {
    let with = |old, new: &str| SMALL.replace(old, new);
    let grid = |rows| with("[[board]]", &format!("[[board]]\nnurikabe = '''\n{rows}\n'''"));
    let faulty = [
        with("march-hare", "march-hair"),
        with("march-hare", "king"),
        with("rook b1", "rok b1"),
        with("rook b1", "royl rook b1"),
        with("rook b1 b2", "rook"),
        with("b2", "b4"),
        with("b2", "bb"),
        with("b2", "c1"),
        with("rook b1", "pawn b1"),
        with("rook b1", "king b1"),
        with("king a3", "rook a3"),
        with("white", "whyte"),
        with("white", "Black"),
        with("[\"king a3\"]", "\"king a3\""),
        with("\"king a3\"]", "“king a3”]"),
        with("~~~", "~~"),
        with("~~~", "~x~"),
        with("ooo", &"ooo\n".repeat(15)),
        with("[\"march-hare\"]", "[]"),
        with("[[board]]", "[board]"),
        with("[[board]]", "[pieces]\ncrab = \"step(1,2) | stap(2,1)\"\n[[board]]"),
        with("[[board]]", "[pieces]\ncrab = { move = \"rook\" }\n[[board]]"),
        with("black", "conditions = [\"Madrassi\"]\nblack"),
        grid("1 . 1\n. .\n3 . ."),
        grid("1 . 1\n. . ."),
        grid(". . .\n. 1 .\n. . ."),
        "title = \"Empty\"\n".to_owned(),
        format!("{SMALL}#{}", " ".repeat(1 << 20)),
    ];
    insta::assert_snapshot!(faulty.map(|text| outcome(&text).unwrap_err()).join("\n\n"));
}

#[test]
fn deep_nesting_is_refused() {
    let error = outcome(&format!("place = {}", "[".repeat(100_000))).unwrap_err();
    assert!(error.starts_with("p.toml:1:"), "{error}");
}
