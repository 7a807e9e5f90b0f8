//! A thread's ways to wait by the clock, which the probe tells from waiting for an event.

use std::panic::Location;
use std::path::Path;
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use tokio::runtime::{Handle, RuntimeFlavor::CurrentThread};

use super::At;
use crate::Mistake::NeverYielded;
use crate::report::is_judging;
use crate::{fail, lock};

static NAP: Mutex<Option<At>> = Mutex::new(None);

/// Where a thread of the answer's is asleep, if one is.
pub(crate) fn napping() -> Option<At> {
    *lock(&NAP)
}

/// [`std::thread::sleep`].
#[track_caller]
pub fn sleep(time: Duration) {
    let here = At(Location::caller());
    if !is_judged(here) {
        return thread::sleep(time);
    }
    let runtime = Handle::try_current().map(|runtime| runtime.runtime_flavor());
    if thread::current().name() == Some("main") && matches!(runtime, Ok(CurrentThread)) {
        let detail = format!("`thread::sleep` at {here} stops the runtime's thread for {time:?}.");
        fail(NeverYielded, &detail);
    }
    nap(here, || thread::sleep(time));
}

/// [`std::thread::park_timeout`]. However long it is, it looks again without a wake.
#[track_caller]
pub fn park_timeout(time: Duration) {
    let here = At(Location::caller());
    if is_judged(here) {
        nap(here, || thread::park_timeout(time));
    } else {
        thread::park_timeout(time);
    }
}

fn is_judged(place: At) -> bool {
    let mut parts = Path::new(place.0.file()).iter();
    is_judging() && !parts.any(|part| part == "checks" || part == "checks.rs")
}

fn nap(place: At, sleep: impl FnOnce()) {
    *lock(&NAP) = Some(place);
    sleep();
    *lock(&NAP) = None;
}
