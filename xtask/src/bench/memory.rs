//! Peak memory beyond `--memory`, for full tables and for solutions as large as can be listed.

use std::process::Stdio;

use anyhow::Result;
use wait4::Wait4;

use super::Bench;

const MEGABYTES: u64 = 16;
const COOKED: &str = "fixtures/bench/cooked.inp";

pub fn run(bench: &Bench) -> Result<()> {
    let long = bench.shell.read_dir("fixtures/bench/long")?;
    let long = long.iter().map(|path| vec![path.to_str().unwrap_or_default()]);
    let cooked = [vec![COOKED], vec![COOKED, "--json"], vec![COOKED, "--part", "1/1"]];
    for arguments in long.chain(cooked) {
        let memory = format!("{MEGABYTES}M");
        let mut solve = bench.command(&["solve", "--memory", &memory, "--time-limit", "5"]);
        let mut child =
            solve.args(&arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        let beyond = child.wait4()?.rusage.maxrss as f64 / f64::from(1 << 20) - MEGABYTES as f64;
        println!("{beyond:5.1} MB beyond --memory {memory}  {}", arguments.join(" "));
    }
    Ok(())
}
