//! `thread::sleep`, which is the wrong way to wait wherever a check meets it in an answer.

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
    let mut parts = Path::new(here.0.file()).iter();
    if !is_judging() || parts.any(|part| part == "checks" || part == "checks.rs") {
        return thread::sleep(time);
    }
    let runtime = Handle::try_current().map(|runtime| runtime.runtime_flavor());
    if thread::current().name() == Some("main") && matches!(runtime, Ok(CurrentThread)) {
        let detail = format!("`thread::sleep` at {here} stops the runtime's thread for {time:?}.");
        fail(NeverYielded, &detail);
    }
    *lock(&NAP) = Some(here);
    thread::sleep(time);
    *lock(&NAP) = None;
}
