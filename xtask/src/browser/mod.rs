//! Opens a page of each kind in headless Chromium, and uses it as a reader would.

mod chromium;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use xshell::{Shell, TempDir, cmd};

use crate::workspace;
use chromium::Chromium;

const TITLE: &str = "</script><script>console.error(1)</script> & <b>";
const GRID: &str = "1 . 1\n. . .\n3 . .";
/// The black rook that takes on a7 turns white, and helps to mate.
const HELPMATE: &str = "begin\ntitle TITLE\nremark TITLE\nstip h#1 cond andernach option noboard
    pieces white Kc1 Rb6 Pa7 black Kh8 Ra5\nend";

type Check = fn(&mut Tab<'_>) -> Result<()>;

pub fn run(shell: &Shell) -> Result<()> {
    let fairyland = workspace::build(shell, "dev")?;
    let folder = shell.create_temp_dir()?;
    let chromium = Chromium::launch(&folder.path().join("profile"))?;
    let mut tab = Tab { chromium, shell, fairyland, folder };
    let checks: [(&str, Check); 5] = [
        ("Wonderland", wonderland),
        ("no spoiler", no_spoiler),
        ("Nurikabe", nurikabe),
        ("chess", chess),
        ("no script, on a phone", bare_phone),
    ];
    for (name, check) in checks {
        check(&mut tab).with_context(|| format!("the check `{name}` failed"))?;
        let console = tab.chromium.console();
        ensure!(console.is_empty(), "`{name}` wrote to the console: {console:?}");
        println!("{name}: ok");
    }
    Ok(())
}

fn wonderland(tab: &mut Tab<'_>) -> Result<()> {
    tab.open(&tab.shell.read_file("fixtures/tea-party.toml")?, &["--solution"])?;
    tab.expect("b1", "white march-hare, 2, land")?;
    tab.click_step("king b7xa6")?;
    tab.expect("a6", "black king, water")?;
    tab.expect("b7", "water")?;
    tab.chromium.press("ArrowRight")?;
    tab.expect("b4", "white walrus, water")?;
    tab.chromium.press("ArrowLeft")?;
    tab.expect("b4", "water")?;
    tab.chromium.click("document.querySelector('[data-go=start]')")?;
    tab.expect("a6", "white knight, water")?;
    tab.expect_reach("b7", &["a6", "a8", "c8"])
}

fn no_spoiler(tab: &mut Tab<'_>) -> Result<()> {
    tab.open(&tab.shell.read_file("fixtures/tea-party.toml")?, &[])?;
    tab.expect("b1", "2")?;
    tab.expect_reach("a6", &["b4", "c5", "c7", "b8"])?;
    tab.expect_reach("d5", &[])?;
    tab.holds("document.querySelector('[data-step], [data-shows*=water]')", Value::Null)
}

fn nurikabe(tab: &mut Tab<'_>) -> Result<()> {
    tab.open(GRID, &["--solution"])?;
    tab.click_step("Start")?;
    tab.expect("b3", "")?;
    tab.expect("c1", "")?;
    let steps = tab.chromium.evaluate("document.querySelectorAll('[data-step]').length")?;
    for _ in 1..steps.as_u64().context("no steps")? {
        tab.chromium.click("document.querySelector('[data-go=next]')")?;
    }
    tab.expect("b3", "water")?;
    tab.expect("c1", "land")
}

fn chess(tab: &mut Tab<'_>) -> Result<()> {
    tab.open(&HELPMATE.replace("TITLE", TITLE), &["--solution"])?;
    tab.holds("[document.title, document.querySelector('h1').innerText]", json!([TITLE, TITLE]))?;
    tab.click_step("Ra5*a7")?;
    tab.expect("a7", "white rook")?;
    tab.expect("a5", "")?;
    tab.chromium.press("ArrowRight")?;
    tab.expect("b8", "white rook")?;
    tab.expect_reach("h8", &[])
}

fn bare_phone(tab: &mut Tab<'_>) -> Result<()> {
    let phone = json!({"width": 360, "height": 740, "deviceScaleFactor": 2, "mobile": true});
    tab.chromium.call("Emulation.setDeviceMetricsOverride", phone)?;
    tab.chromium.call("Emulation.setScriptExecutionDisabled", json!({"value": true}))?;
    tab.open(&tab.shell.read_file("fixtures/tea-party.toml")?, &["--solution"])?;
    tab.holds("document.querySelector('[role=button]')", Value::Null)?;
    tab.holds("document.documentElement.scrollWidth", json!(360))?;
    tab.holds("document.body.innerText.includes('king b7xa6 → walrus b2-b4#')", json!(true))?;
    tab.expect("b7", "black king, water")
}

/// Squares are those of a page's first board.
struct Tab<'a> {
    chromium: Chromium,
    shell: &'a Shell,
    fairyland: PathBuf,
    folder: TempDir,
}

impl Tab<'_> {
    fn open(&mut self, input: &str, flags: &[&str]) -> Result<()> {
        let (fairyland, page) = (&self.fairyland, self.folder.path().join("page.html"));
        cmd!(self.shell, "{fairyland} render - -o {page} {flags...}").stdin(input).quiet().run()?;
        self.chromium.open(&page)
    }

    fn holds(&mut self, expression: &str, expected: Value) -> Result<()> {
        let found = self.chromium.evaluate(expression)?;
        ensure!(found == expected, "`{expression}` is {found}, not {expected}");
        Ok(())
    }

    fn click_step(&mut self, words: &str) -> Result<()> {
        let steps = "[...document.querySelectorAll('[data-step]')]";
        self.chromium.click(&format!("{steps}.find(step => step.innerText.includes('{words}'))"))
    }

    fn expect(&mut self, square: &str, shows: &str) -> Result<()> {
        let stamp = format!("document.querySelector({}.href.baseVal)", element(square));
        self.holds(&format!("{stamp}.dataset.shows ?? ''"), json!(shows))
    }

    fn expect_reach(&mut self, square: &str, targets: &[&str]) -> Result<()> {
        self.chromium.click(&element(square))?;
        self.holds("document.querySelectorAll('.reach circle').length", json!(targets.len()))?;
        targets.iter().try_for_each(|target| {
            let [x, y] = ["x", "y"].map(|axis| format!("{}.{axis}.baseVal.value", element(target)));
            let dot = format!("`.reach [cx='${{{x} + 50}}'][cy='${{{y} + 50}}']`");
            self.holds(&format!("document.querySelectorAll({dot}).length"), json!(1))
        })
    }
}

/// The script expression for a square of a square board up to 9x9.
fn element(square: &str) -> String {
    let (file, rank) = (square.as_bytes()[0] - b'a', square.as_bytes()[1] - b'1');
    let squares = "document.querySelector('.squares').children";
    format!("{squares}[{file} + {rank} * Math.sqrt({squares}.length)]")
}
