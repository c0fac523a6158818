//! Threads for work that is handed out as it is asked for.

use std::thread;

/// Runs `work` on up to `count` threads, this one among them, and waits for all.
pub(crate) fn run(count: usize, work: impl Fn() + Sync) {
    thread::scope(|scope| {
        for _ in 1..count {
            // If a thread cannot start, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, &work);
        }
        work();
    });
}
