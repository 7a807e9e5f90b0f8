//! Switches the lens on, for `run --trace`, `run --timeline` and a second look at a stuck check.
//!
//! A verdict is reached without it: taking stacks is slow, and its thread is never quite at rest.

use std::env;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use lens::{Diagnosis, Event, MAIN, Options, Recording, Report};

use crate::Mistake;
use crate::report::{is_judging, write};

static ON: AtomicBool = AtomicBool::new(false);

pub(crate) fn start(aloud: bool) {
    ON.store(true, SeqCst);
    lens::start(Options {
        on_event: aloud.then(|| Box::new(show) as _),
        server: Some("test-server"),
        ..Options::default()
    });
}

fn show(event: &Event) {
    let Event { name, fields, .. } = event;
    let module = event.place.as_ref().map(|place| place.file_name());
    let line = match (&name[..], module) {
        ("poll" | "Pending" | "wake" | "Ready", _) if event.lane == MAIN => {
            format!("main task: {name} {fields}")
        }
        (_, Some(module)) => format!("  {}: {name} {fields}", module.trim_end_matches(".rs")),
        (_, None) => format!("  {name}"),
    };
    // A closed stderr should cost the trace, and not the run.
    let _ = writeln!(io::stderr(), "{}", line.trim_end());
}

/// How the tasks stand, if the lens is on.
pub(crate) fn report() -> Option<Report> {
    ON.load(SeqCst).then(lens::report)
}

/// Hands over what the lens has seen, since the run is about to fail.
pub(crate) fn conclude(mistake: Mistake, is_stuck: bool) {
    let Some(report) = report() else { return };
    if is_judging() {
        let recording = Recording {
            report,
            ..Recording::default()
        };
        return write("lens", &recording.to_string());
    }
    let is_a_hang = is_stuck
        || Diagnosis::ALL
            .map(Diagnosis::name)
            .contains(&mistake.name());
    // What has settled, the lens has said by itself.
    if is_a_hang && !report.settled {
        let root = env::var_os(lens::ROOT_VARIABLE).unwrap_or_default();
        let tasks = report.describe_tasks(|place| place.code(root.as_ref()));
        let _ = write!(io::stderr(), "{tasks}");
    }
    lens::finish(is_a_hang.then_some(report));
}
