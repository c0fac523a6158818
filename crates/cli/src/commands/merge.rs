//! `fairyland merge`.

use std::path::PathBuf;

use crate::chess::ledger::Ledger;
use crate::chess::{Format, Run};
use crate::failure::Result;
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  fairyland solve --part 1/2 long.inp > 1.part
  fairyland solve --part 2/2 long.inp > 2.part
  fairyland merge 1.part 2.part";

/// Join the parts that `solve --part` wrote into the output of the whole run
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Every part, in any order
    #[arg(value_name = "PART", required = true)]
    parts: Vec<PathBuf>,
    /// Print one JSON document a line, one for each problem
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, session: &mut Session) -> Result {
    let (source, ledger) = Ledger::merge(&args.parts, session.catalogue())?;
    if ledger.was_stopped() {
        session.mark_incomplete();
    }
    let format = if args.json { Format::Json } else { Format::Text };
    Run { format, ledger, ..Run::default() }.solve(&source, session)
}
