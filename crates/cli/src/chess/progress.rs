//! The progress bar and the news of solutions, on standard error if that is a terminal.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::locked;

/// A search that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(200);
const TICK: Duration = Duration::from_millis(100);
const BAR_WIDTH: usize = 20;
const ERASE_LINE: &str = "\r\x1b[2K";

pub struct Progress(Option<Mutex<Display>>);

#[derive(Default)]
pub struct Display {
    search: Option<Search>,
    is_drawn: bool,
}

struct Search {
    label: String,
    started: Instant,
    /// First moves: done before this run, done in all, and to do in all.
    resumed: usize,
    done: usize,
    total: usize,
    /// Solutions that are not shown yet, a line each.
    news: String,
}

impl Progress {
    /// Runs `work`, and meanwhile keeps the bar up to date.
    pub fn show_during<T>(work: impl FnOnce(&Self) -> T) -> T {
        if !io::stderr().is_terminal() {
            return work(&Self(None));
        }
        let progress = &Self(Some(Mutex::default()));
        std::thread::scope(|scope| {
            let (_running, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    progress.with(Display::draw);
                }
            });
            work(progress)
        })
    }

    pub fn is_shown(&self) -> bool {
        self.0.is_some()
    }

    pub fn start(&self, label: Option<&str>, done: usize, total: usize) {
        self.with(|display| {
            let label = label.map(|label| format!("{label} ")).unwrap_or_default();
            let (started, news) = (Instant::now(), String::new());
            display.search = Some(Search { label, started, resumed: done, done, total, news });
        });
    }

    /// Notes that a first move is done.
    pub fn advance(&self) {
        self.with(|display| display.search.iter_mut().for_each(|search| search.done += 1));
    }

    /// Shows a line with a solution.
    pub fn announce(&self, solution: &str) {
        self.with(|display| {
            display.search.iter_mut().for_each(|search| search.news += solution);
            display.draw();
        });
    }

    pub fn end(&self) {
        self.with(|display| {
            display.erase();
            display.search = None;
        });
    }

    /// Takes the bar off the screen while the result is held, so that other output can go there.
    pub fn hide(&self) -> Option<MutexGuard<'_, Display>> {
        let mut display = locked(self.0.as_ref()?);
        display.erase();
        Some(display)
    }

    fn with(&self, act: impl FnOnce(&mut Display)) {
        if let Some(display) = &self.0 {
            act(&mut locked(display));
        }
    }
}

impl Display {
    fn draw(&mut self) {
        let Some(search) = self.search.as_mut().filter(|it| it.started.elapsed() > DELAY) else {
            return;
        };
        let news = std::mem::take(&mut search.news);
        let found = |line: &str| format!("found: {}{}\n", search.label, line.trim_start());
        let news: String = news.lines().map(found).collect();
        let bar = search.bar(search.started.elapsed());
        // A terminal that has gone away is no reason to stop a long search.
        let _ = io::stderr().write_all(format!("{ERASE_LINE}{news}{bar}").as_bytes());
        self.is_drawn = true;
    }

    fn erase(&mut self) {
        if std::mem::take(&mut self.is_drawn) {
            let _ = io::stderr().write_all(ERASE_LINE.as_bytes());
        }
    }
}

impl Search {
    fn bar(&self, elapsed: Duration) -> String {
        let Self { label, done, total, .. } = self;
        let filled = "#".repeat(BAR_WIDTH * done / total.max(&1));
        let left = match done - self.resumed {
            0 => "time left unknown".to_owned(),
            new => {
                format!("about {} left", clock(elapsed.mul_f64((total - done) as f64 / new as f64)))
            }
        };
        format!(
            "{label}[{filled:.<BAR_WIDTH$}] {done}/{total} first moves, {}, {left}",
            clock(elapsed)
        )
    }
}

fn clock(time: Duration) -> String {
    let seconds = time.as_secs();
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn the_time_left_follows_from_this_run_alone() {
        let (label, started, news) = ("b) ".to_owned(), Instant::now(), String::new());
        let search = Search { label, started, resumed: 8, done: 10, total: 40, news };
        assert_eq!(
            search.bar(Duration::from_secs(300)),
            "b) [#####...............] 10/40 first moves, 0:05:00, about 1:15:00 left"
        );
    }
}
