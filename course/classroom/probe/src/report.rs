//! Tells the checker what happens, as it happens: a process that hangs gets no last words.
//!
//! The report is a file of `kind text` lines, apart from stdout and stderr, which are the
//! learner's. Without a report (`cargo class run`), the same lines go to stderr.

use std::fs::File;
use std::io::{self, Write};
use std::process;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use crate::Mistake;

/// An endless loop around a probe must not fill the disk.
const MOST_EVENTS: usize = 20_000;

pub(crate) static REPORT: OnceLock<File> = OnceLock::new();
pub(crate) static TRACE: AtomicBool = AtomicBool::new(false);
static EVENTS: AtomicUsize = AtomicUsize::new(0);

pub(crate) fn write(kind: &str, text: &str) {
    for line in text.lines() {
        // Nobody is left to tell if this fails; the checker reads a missing verdict as a crash.
        let _ = match REPORT.get() {
            Some(mut file) => file.write_all(format!("{kind} {line}\n").as_bytes()),
            None => writeln!(io::stderr(), "{kind}: {line}"),
        };
    }
}

/// Records an event. A failure shows the last few.
pub fn note(event: &str) {
    let wanted = REPORT.get().is_some() || TRACE.load(SeqCst);
    if wanted && EVENTS.fetch_add(1, SeqCst) < MOST_EVENTS {
        write("event", event);
    }
}

/// Gives the verdict and ends the process, so that no task or `catch_unwind` can swallow it.
pub fn fail(mistake: Mistake, detail: &str) -> ! {
    write("detail", detail);
    write("failed", mistake.name());
    process::exit(1)
}
