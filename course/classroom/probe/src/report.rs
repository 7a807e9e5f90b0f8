//! Tells the checker how the checks went, and what led up to a failure.
//!
//! The report is a file of `kind text` lines, apart from stdout and stderr, which are the
//! learner's. Without a report (`cargo class run`), the same lines go to stderr.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Write};
use std::process;
use std::sync::{Mutex, OnceLock};

use crate::{Mistake, lock, watching};

/// An endless loop around a probe must not fill memory.
const EVENTS_KEPT: usize = 1000;

pub(crate) static REPORT: OnceLock<File> = OnceLock::new();

/// What is known about one run of one check.
struct Run {
    circumstances: Vec<String>,
    suspect: Option<Mistake>,
    events: VecDeque<String>,
}

const FRESH: Run = Run {
    circumstances: Vec::new(),
    suspect: None,
    events: VecDeque::new(),
};

static RUN: Mutex<Run> = Mutex::new(FRESH);

/// Whether a verdict is wanted, and not a demo.
pub(crate) fn is_judging() -> bool {
    REPORT.get().is_some()
}

pub(crate) fn begin_run() {
    *lock(&RUN) = FRESH;
}

/// Something that sets this run apart from the check's other runs.
pub(crate) fn circumstance(text: &str) {
    lock(&RUN).circumstances.push(text.to_owned());
}

pub(crate) fn suspect(mistake: Mistake) {
    lock(&RUN).suspect = Some(mistake);
}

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
    if is_judging() {
        let events = &mut lock(&RUN).events;
        if events.len() == EVENTS_KEPT {
            events.pop_front();
        }
        events.push_back(event.to_owned());
    } else {
        lens::note(event, "");
    }
}

/// Gives the verdict and ends the process, so that no task or `catch_unwind` can swallow it.
pub fn fail(mistake: Mistake, detail: &str) -> ! {
    end(mistake, detail, mistake == Mistake::Deadlock)
}

/// The same. If the run `is_stuck`, it is worth asking the lens where its tasks wait.
pub(crate) fn end(mistake: Mistake, detail: &str, is_stuck: bool) -> ! {
    watching::conclude(mistake, is_stuck);
    if is_stuck && is_judging() {
        write("stuck", "yes");
    }
    // The lock is never given back, so a second thread that fails adds nothing.
    let run = lock(&RUN);
    run.events.iter().for_each(|event| write("event", event));
    write("detail", &run.circumstances.join("\n"));
    write("detail", detail);
    let cause = run.suspect.filter(|_| mistake.is_about_the_result());
    write("failed", cause.unwrap_or(mistake).name());
    process::exit(1)
}
