//! Runs a check again and again, until it has been down every path that its choices offer.
//!
//! A run has at most one disturbance, and the same run without it comes first. So if a disturbed
//! run goes wrong, the disturbance is known to be the cause, and the diagnosis can name it.

use std::fmt::Debug;
use std::sync::Mutex;

use crate::{Mistake, lock, note, report};

struct Choice {
    taken: usize,
    options: usize,
}

struct Path {
    choices: Vec<Choice>,
    made: usize,
    disturbed: bool,
}

static PATH: Mutex<Path> = Mutex::new(Path {
    choices: Vec::new(),
    made: 0,
    disturbed: false,
});

/// Turns to the next path, as an odometer does. Returns false after the last.
pub(crate) fn next_path() -> bool {
    let path = &mut *lock(&PATH);
    path.choices.truncate(path.made);
    (path.made, path.disturbed) = (0, false);
    while let Some(mut last) = path.choices.pop() {
        last.taken += 1;
        if last.taken < last.options {
            path.choices.push(last);
            return true;
        }
    }
    false
}

/// A number below `options`: 0 in the first run, and each other one in a later run.
pub(crate) fn choose(options: usize) -> usize {
    let path = &mut *lock(&PATH);
    if path.made == path.choices.len() {
        path.choices.push(Choice { taken: 0, options });
    }
    path.made += 1;
    // An answer that leaves something to chance may not come the same way twice.
    path.choices[path.made - 1].taken.min(options - 1)
}

/// Whether this is the moment for the run's one disturbance.
pub(crate) fn strikes() -> bool {
    let now = !is_disturbed() && choose(2) == 1;
    lock(&PATH).disturbed |= now;
    now
}

pub(crate) fn is_disturbed() -> bool {
    lock(&PATH).disturbed
}

/// Says what the disturbance is, and what it would show if the result were wrong.
pub(crate) fn blame(suspect: Mistake, disturbance: &str) {
    note(disturbance);
    report::suspect(suspect);
    report::circumstance(&format!("All is well, unless {disturbance}."));
}

/// One of `options`. The check is run with each, and a failure shows it under the name `what`.
pub fn any<T: Debug, const N: usize>(what: &str, options: [T; N]) -> T {
    let option = options.into_iter().nth(choose(N));
    let option = option.expect("the choice is one of the options");
    report::circumstance(&format!("[{what}: {option:?}]"));
    option
}

/// False at first. If that run passes, the check is run again with true, and a wrong result is then
/// put down to `suspect`. `disturbance` completes "All is well, unless ...".
pub fn what_if(suspect: Mistake, disturbance: &str) -> bool {
    let now = strikes();
    if now {
        blame(suspect, disturbance);
    }
    now
}
