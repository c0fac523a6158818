//! Each `conditions/NAME.toml` is a position where a rule matters, and `conditions/NAME.snap` holds
//! its moves. `SNAPSHOT=NAME` runs only that one.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use fairyland_grid::{Board, Square};
use fairyland_pieces::{Catalogue, Language, Side};
use fairyland_rules::{
    Attribute, Cause, Change, Colour, Condition, Keyword, Move, Position, Setup, Unit,
};
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Fixture {
    /// The position is shown under each in turn. `Circe + Madrasi` is both at once.
    conditions: Vec<String>,
    /// Such as `6x6`, if it is not a chessboard.
    board: Option<String>,
    /// Units such as `Ka1 Pb2 Paralysing:Gc3`.
    white: String,
    black: String,
    neutral: String,
    black_starts: bool,
    /// Moves to play first, such as `e2e4 pass`. Of several between those squares, the first.
    play: String,
    /// The squares whose units' moves are shown, if not all.
    show: String,
}

fn fixtures() -> Vec<(String, Fixture)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conditions");
    let paths: BTreeSet<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    let read = |path: &Path| {
        let fixture = toml::from_str(&fs::read_to_string(path).unwrap());
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        (name, fixture.unwrap_or_else(|error| panic!("{}: {error}", path.display())))
    };
    paths
        .iter()
        .filter(|path| path.extension().is_some_and(|it| it == "toml"))
        .map(|it| read(it))
        .collect()
}

fn read_unit(colour: Colour, text: &str) -> (Square, Unit) {
    let (attributes, placed) = text.rsplit_once(':').unwrap_or(("", text));
    let (code, square) = placed.split_at(placed.rfind(char::is_lowercase).expect(text));
    let piece = Catalogue::new().by_code(Language::English, code).expect(text);
    let attribute = |word| Attribute::all().find(|it| it.keyword(Language::English) == word);
    let attributes = attributes.split_terminator(':').map(|word| attribute(word).expect(text));
    (square.parse().expect(text), attributes.fold(Unit::new(colour, piece), Unit::with))
}

impl Fixture {
    fn setup(&self, conditions: &str) -> Setup {
        let board = self.board.as_ref().map(|size| Board::new(size.parse().unwrap()));
        let mut setup = Setup::new(board.unwrap_or_default());
        let colours = [Colour::White, Colour::Black, Colour::Neutral];
        for (colour, units) in colours.into_iter().zip([&self.white, &self.black, &self.neutral]) {
            setup.units.extend(units.split_whitespace().map(|text| read_unit(colour, text)));
        }
        let parse =
            |text| Condition::parse(text, Language::English, &Catalogue::new()).expect(text);
        setup.conditions.extend(conditions.split_terminator(" + ").map(parse));
        setup
    }

    /// What can be played from `setup`, or why nothing can be shown.
    fn play(&self, setup: &Setup) -> Result<String, String> {
        let starter = if self.black_starts { Side::Black } else { Side::White };
        let mut position = Position::new(setup, starter).map_err(|error| error.to_string())?;
        let mut text: String =
            position.warnings().iter().flat_map(|it| ["warning: ", it, "\n"]).collect();
        for wanted in self.play.split_whitespace() {
            if wanted == "pass" {
                position.pass();
                continue;
            }
            let chosen = position.moves().into_iter().find(|it| it.to_string().starts_with(wanted));
            let chosen = chosen.ok_or(format!("{wanted} cannot be played"))?;
            writeln!(text, "after {}", move_text(&position, &chosen)).unwrap();
            position.play(&chosen).unwrap();
        }
        writeln!(text, "{} to move{}", position.side(), sign(&position)).unwrap();
        let is_shown = |it: &Move| self.show.is_empty() || self.show.contains(&it.from.to_string());
        let moves = position.moves().into_iter().filter(is_shown);
        let mut lines: Vec<_> =
            moves.map(|it| (it.from, it.to, move_text(&position, &it))).collect();
        lines.sort();
        lines.iter().for_each(|(.., line)| writeln!(text, "  {line}").unwrap());
        Ok(text)
    }
}

fn sign(position: &Position) -> &'static str {
    match position {
        _ if position.is_mate() => ", mate",
        _ if position.is_stalemate() => ", stalemate",
        _ if position.in_check(position.side()) => ", check",
        _ => "",
    }
}

/// The move, each of its effects but its own step, and what it does to the opponent.
fn move_text(position: &Position, played: &Move) -> String {
    let mut text = format!("{} {}-{}", played.unit.piece, played.from, played.to);
    for effect in &played.effects {
        let change = match &effect.change {
            Change::Shift { .. } if matches!(effect.cause, Cause::Move | Cause::Castling) => {
                continue;
            }
            Change::Shift { from, to, unit } => format!("{unit} {from}-{to}"),
            Change::Remove { square, unit } => format!("-{unit} {square}"),
            Change::Add { square, unit } => format!("+{unit} {square}"),
            Change::Swap { squares: [one, other], .. } => format!("swap {one} {other}"),
            Change::Replace { square, after, .. } => format!("{square} = {after}"),
            Change::Markers { symbol, squares } => {
                squares.iter().fold(symbol.to_string(), |text, square| format!("{text} {square}"))
            }
            other => format!("{other:?}"),
        };
        write!(text, " [{change}]").unwrap();
    }
    let mut after = position.clone();
    after.play(played).unwrap();
    text + sign(&after)
}

#[test]
fn each_fixture_has_the_moves_of_its_snapshot() {
    let only = std::env::var("SNAPSHOT").ok();
    let mut fixtures = fixtures();
    fixtures.retain(|(name, _)| only.as_ref().is_none_or(|only| only == name));
    assert!(!fixtures.is_empty(), "there is no fixture {only:?}");
    for (name, fixture) in fixtures {
        let section = |conditions: &str| {
            let shown = fixture.play(&fixture.setup(conditions));
            let shown = shown.unwrap_or_else(|cause| panic!("{name}, {conditions}: {cause}"));
            let orthodox = fixture.play(&fixture.setup(""));
            assert!(
                conditions.is_empty() || orthodox.as_ref() != Ok(&shown),
                "{name}: {conditions} does not matter"
            );
            format!(
                "== {}\n{shown}",
                if conditions.is_empty() { "No condition" } else { conditions }
            )
        };
        let sections: Vec<_> = fixture.conditions.iter().map(|it| section(it)).collect();
        let text = if sections.is_empty() { section("") } else { sections.join("\n") };
        insta::with_settings!(
            { snapshot_path => "conditions", prepend_module_to_snapshot => false, omit_expression => true },
            { insta::assert_snapshot!(name, text) }
        );
    }
}

#[test]
fn every_condition_and_attribute_has_a_fixture() {
    let mut used = BTreeSet::new();
    for (_, fixture) in fixtures() {
        let conditions = fixture.conditions.iter().flat_map(|it| it.split(" + "));
        used.extend(conditions.filter_map(|it| it.split(' ').next()).map(str::to_lowercase));
        let setup = fixture.setup("");
        used.extend(setup.units.values().flat_map(Unit::attributes).map(|it| it.to_string()));
    }
    let keywords = Keyword::all().map(|keyword| keyword.spelling(Language::English));
    let attributes = Attribute::all().map(|attribute| attribute.keyword(Language::English));
    let missing: Vec<_> =
        keywords.chain(attributes).filter(|it| !used.contains(&it.to_lowercase())).collect();
    assert!(missing.is_empty(), "tests/conditions has no fixture for {missing:?}");
}
