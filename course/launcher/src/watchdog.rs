//! Ends a run that has waited too long. It is a thread, because the runtime that it watches may be
//! the very thing that is stuck.

use std::{io, thread};

use crate::output::{Output, Progress};

/// Calls `expire`, which is to end the process, when `output` runs out of time.
pub(crate) fn start(
    output: Output,
    expire: impl FnOnce(&Progress) + Send + 'static,
) -> io::Result<()> {
    let watch = move || {
        loop {
            let progress = output.progress();
            let left = progress.time_left();
            if left.is_zero() {
                return expire(&progress);
            }
            // A write can bring the deadline nearer, but never nearer than the shortest wait.
            let nap = left.min(progress.shortest_wait());
            drop(progress);
            thread::sleep(nap);
        }
    };
    thread::Builder::new()
        .name("watchdog".into())
        .spawn(watch)
        .map(drop)
}
