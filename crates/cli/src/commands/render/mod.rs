//! `fairyland render`: each kind of input has a module here that fills a sheet.

mod chess;
mod legend;
mod nurikabe;
mod stage;
mod stagehand;
mod wonderland;

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use fairyland_render::Sheet;
use fairyland_source::{Error, Source};

use self::stagehand::Stagehand;
use crate::failure::{Failure, Result};
use crate::kind::Kind;
use crate::session::Session;
use crate::{input, output};

/// The most moves on one sheet.
const MOST_MOVES: usize = 50_000;

const EXAMPLES: &str = "\
Examples:
  fairyland render tea-party.toml -o puzzle.svg
  fairyland render tea-party.toml --solution -o solution.html
  fairyland render problem.inp --format png -o - > problem.png";

/// Draw a Wonderland puzzle, a Nurikabe grid or chess problems
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file or a puzzle URL; `-` is standard input
    file: PathBuf,
    /// The picture to write, ending in .svg, .png or .html; `-` is standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The picture's format, where the name of OUT does not give it
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Add the terrain, the placed pieces and the play
    #[arg(long)]
    solution: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Format {
    Svg,
    Png,
    #[value(alias = "htm")]
    Html,
}

/// What to draw.
struct Request<'a> {
    source: &'a Source,
    solution: bool,
    /// Whether the sheet will be a page, on which units and steps can be clicked.
    is_live: bool,
    hand: Stagehand,
}

struct Drawn {
    sheet: Sheet,
    is_complete: bool,
}

impl Request<'_> {
    /// A title for an input that has none of its own.
    fn file_name(&self) -> String {
        let name = Path::new(self.source.name()).file_stem().unwrap_or_default();
        name.to_string_lossy().into_owned()
    }

    fn refusal(&self, cause: impl ToString) -> Error {
        Error::new(self.source.name(), cause.to_string())
    }
}

pub fn run(args: &Args, session: &mut Session) -> Result {
    let format = format(args)?;
    let source = input::read(&args.file)?;
    let is_live = format == Format::Html;
    let hand = Stagehand::new(is_live);
    let request = Request { source: &source, solution: args.solution, is_live, hand };
    let Drawn { mut sheet, is_complete } = match Kind::of(&source)? {
        Kind::Wonderland => wonderland::draw(&request, session),
        Kind::Nurikabe => nurikabe::draw(&request, session),
        Kind::Chess => chess::draw(&request, session),
    }?;
    let gaps = [
        (!is_complete).then_some("the solution shown is incomplete"),
        request.hand.has_omitted_dots().then_some("the dots for units' moves are incomplete"),
    ];
    for gap in gaps.iter().flatten() {
        session.mark_incomplete();
        sheet.note(format!("A limit was reached, so {gap}."));
    }
    let bytes = match format {
        Format::Svg => sheet.to_svg().map(String::into_bytes),
        Format::Png => sheet.to_png(),
        Format::Html => sheet.to_html().map(String::into_bytes),
    };
    let bytes = bytes.map_err(|error| request.refusal(error))?;
    if args.output == Path::new("-") {
        return Ok(session.out.write_all(&bytes)?);
    }
    output::write_file(&args.output, &bytes)?;
    for gap in gaps.iter().flatten() {
        writeln!(session.out, "{}: {gap}", args.output.display())?;
    }
    Ok(())
}

fn format(args: &Args) -> Result<Format> {
    let real = |path: &Path| path.canonicalize().ok();
    if real(&args.output).is_some_and(|output| Some(output) == real(&args.file)) {
        return Err(Failure::usage("the picture would overwrite its own input"));
    }
    let by_name = || Format::from_str(args.output.extension()?.to_str()?, true).ok();
    args.format.or_else(by_name).ok_or_else(|| {
        let name = args.output.display();
        Failure::usage(format!(
            "`{name}` does not end in .svg, .png or .html; rename it or add --format"
        ))
    })
}
