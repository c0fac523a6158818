//! Ctrl-C. The first asks the work to stop, and the second ends the process.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use fairyland_grid::Stop;
use signal_hook::consts::SIGINT;
use signal_hook::{SigId, flag, low_level};

/// What a shell reports for a process that Ctrl-C ended.
const STATUS: i32 = 128 + SIGINT;

struct Handler {
    was_pressed: Arc<AtomicBool>,
    /// Whether the next Ctrl-C ends the process.
    is_armed: Arc<AtomicBool>,
    /// The action by which a Ctrl-C sets `is_armed`.
    arming: Mutex<Option<SigId>>,
}

/// Should it fail to register, Ctrl-C keeps its usual effect.
static HANDLER: LazyLock<Handler> = LazyLock::new(|| {
    let (was_pressed, is_armed) = (Arc::default(), Arc::default());
    // Actions run in this order, so a Ctrl-C arms only the one after it.
    let _ = flag::register_conditional_shutdown(SIGINT, STATUS, Arc::clone(&is_armed));
    set_on_press(&was_pressed);
    Handler { arming: Mutex::new(set_on_press(&is_armed)), was_pressed, is_armed }
});

fn set_on_press(flag: &Arc<AtomicBool>) -> Option<SigId> {
    flag::register(SIGINT, Arc::clone(flag)).ok()
}

/// A token that stops on Ctrl-C. Until this module is first used, one Ctrl-C ends the process.
pub fn token() -> Stop {
    Stop::from(Arc::clone(&HANDLER.was_pressed))
}

/// Does brief work that must not be left half done. A second Ctrl-C waits for its end.
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    let Handler { was_pressed, is_armed, arming } = &*HANDLER;
    let mut arming = arming.lock().unwrap_or_else(PoisonError::into_inner);
    arming.take().map(low_level::unregister);
    let was_armed = is_armed.swap(false, SeqCst);
    let pressed_meanwhile = Arc::default();
    let listening = set_on_press(&pressed_meanwhile);

    let outcome = work();

    *arming = set_on_press(is_armed);
    is_armed.fetch_or(was_pressed.load(SeqCst), SeqCst);
    listening.map(low_level::unregister);
    if was_armed && pressed_meanwhile.load(SeqCst) {
        low_level::exit(STATUS);
    }
    outcome
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;
    use std::process::Command;

    /// It ends its process, so it runs itself again in another.
    #[test]
    fn a_second_press_waits_for_deferred_work() {
        const MARK: &str = "FAIRYLAND_TEST_MARK";
        if let Some(mark) = std::env::var_os(MARK) {
            let stop = token();
            low_level::raise(SIGINT).unwrap();
            return deferred(|| {
                (0..2).for_each(|_| low_level::raise(SIGINT).unwrap());
                std::fs::write(mark, stop.is_due().to_string()).unwrap();
            });
        }
        let mark = tempfile::NamedTempFile::new().unwrap();
        let mut again = Command::new(std::env::current_exe().unwrap());
        again.arg("a_second_press_waits_for_deferred_work").env(MARK, mark.path());
        assert_eq!(again.output().unwrap().status.code(), Some(STATUS));
        assert_eq!(std::fs::read_to_string(mark.path()).unwrap(), "true");
    }
}
