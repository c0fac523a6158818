//! Solving chess problems, from a file or from `--fen`.

use std::io::Write;
use std::path::PathBuf;

use fairyland_popeye::internal::quick_form;
use fairyland_rules::Setup;
use fairyland_source::Source;

use super::Args;
use crate::chess::ledger::{Ledger, Share};
use crate::chess::{Format, Run, memory_size};
use crate::failure::{Failure, Result};
use crate::session::Session;

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Options for chess problems")]
pub struct Options {
    /// Solve this position, in ordinary FEN where N is a knight, instead of a file
    #[arg(long, requires = "stipulation", conflicts_with = "files")]
    fen: Option<String>,
    /// The stipulation for --fen, such as '#2' or 'h#3'
    #[arg(long, requires = "fen", conflicts_with = "files")]
    stipulation: Option<String>,
    /// Conditions for --fen, in Popeye's English words, such as 'Circe Madrasi'
    #[arg(long, requires = "fen", conflicts_with = "files", value_name = "WORDS")]
    condition: Vec<String>,
    /// Options for --fen, in Popeye's English words, such as 'Variations Try'
    #[arg(long, requires = "fen", conflicts_with = "files", value_name = "WORDS")]
    option: Vec<String>,
    /// Turn every shortcut off: the same answer, much more slowly
    #[arg(long)]
    plain: bool,
    /// Keep the search's tables within SIZE, such as 512M or 4G [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = |text: &str| memory_size(text, 1))]
    memory: Option<usize>,
    /// Save finished work in FILE, and resume from it if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Solve only share K of N, and print it for `fairyland merge`
    #[arg(long, value_name = "K/N", conflicts_with = "json")]
    part: Option<Share>,
}

impl Options {
    /// Whether the run's work is saved, which it can be for just one input of chess problems.
    pub fn saves_work(&self) -> bool {
        self.checkpoint.is_some() || self.part.is_some()
    }
}

pub fn solve(source: &Source, args: &Args, session: &mut Session) -> Result {
    let Options { plain, memory, part, ref checkpoint, .. } = args.chess;
    let ledger = Ledger::open(source, session.catalogue(), part, checkpoint.as_deref())?;
    let format = if args.json { Format::Json } else { Format::Text };
    let run = Run { format, plain, memory, ledger, ..Run::default() };
    if part.is_none() {
        return run.solve(source, session);
    }
    let run = Run { format: Format::Part, ..run };
    let heading = run.ledger.part_heading(source, session.catalogue());
    session.out.write_all(heading.as_bytes())?;
    run.solve(source, session)?;
    let end = run.ledger.part_end(session.is_incomplete());
    Ok(session.out.write_all(end.as_bytes())?)
}

/// The problem that `--fen` and its companions give, as Popeye input.
pub fn from_arguments(options: &Options) -> Result<Option<Source>, Failure> {
    let (Some(fen), Some(stipulation)) = (&options.fen, &options.stipulation) else {
        return Ok(None);
    };
    let fen = Source::new("--fen", fen);
    let diagram = Setup::from_fen(fen.text()).map_err(|fault| fen.locate(fault))?;
    let typed = Source::new("--stipulation", stipulation.trim());
    let stipulation = typed.text().parse().map_err(|fault| typed.locate(fault))?;
    let text = quick_form(&diagram, stipulation, &options.condition, &options.option);
    Ok(Some(Source::new("<arguments>", &text)))
}
