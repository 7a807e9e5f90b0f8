//! Waiting must be waiting, also where sockets or threads need the real clock.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use tokio::runtime::{Handle, RuntimeFlavor};
use tokio::time::Instant;

use super::rest::others_are_at_rest;
use super::watchdog;
use crate::Mistake::BusyWait;
use crate::stand_in::napping;
use crate::{fail, note};

/// How often to look for a moment of rest, while what went before dies down.
const TRIES: usize = 12;
/// The clock of a runtime with several threads cannot jump, so its timers take real time.
const REAL_WAIT: Duration = Duration::from_millis(1100);
/// A worker that wakes this often in that time is driven by a timer.
const MOST_PARKS: u64 = 3;

/// An event that is being held back.
pub struct Hold {
    reason: String,
    clock: Option<(Handle, Instant)>,
    released: Arc<AtomicBool>,
}

/// The answer has to wait now, since `reason`. Another thread sees to it that the process comes to
/// rest, fails with `busy-wait` if it does not, and then calls `release`.
///
/// The runtime that this is called on gets a paused clock, on which its timers run out at once.
pub fn hold_back(reason: &str, release: impl FnOnce() + Send + 'static) -> Hold {
    hold(reason, Box::new(release))
}

fn hold(reason: &str, release: Box<dyn FnOnce() + Send>) -> Hold {
    note(&format!("the checker lets time go by, while {reason}"));
    watchdog::rewind();
    let is_single = |runtime: &Handle| runtime.runtime_flavor() == RuntimeFlavor::CurrentThread;
    let (single, several) = match Handle::try_current() {
        Ok(runtime) if is_single(&runtime) => (Some(runtime), None),
        other => (None, other.ok()),
    };
    let hold = Hold {
        reason: reason.to_owned(),
        clock: single.map(|runtime| (runtime, pause())),
        released: Arc::default(),
    };
    let (reason, released) = (hold.reason.clone(), hold.released.clone());
    thread::spawn(move || {
        let at_rest = (0..TRIES).any(|_| others_are_at_rest());
        if let Some(place) = napping() {
            fail(BusyWait, &format!("It sleeps at {place}, while {reason}."));
        }
        if !at_rest || several.is_some_and(|runtime| keeps_waking(&runtime)) {
            fail(BusyWait, &format!("It keeps running, while {reason}."));
        }
        watchdog::rewind();
        released.store(true, SeqCst);
        release();
    });
    hold
}

fn pause() -> Instant {
    let before = Instant::now();
    thread::sleep(Duration::from_micros(1));
    // To pause a paused clock is a panic.
    if Instant::now() != before {
        tokio::time::pause();
    }
    Instant::now()
}

fn keeps_waking(runtime: &Handle) -> bool {
    let metrics = runtime.metrics();
    let parks = || (0..metrics.num_workers()).map(|worker| metrics.worker_park_count(worker));
    let before: Vec<_> = parks().collect();
    thread::sleep(REAL_WAIT);
    parks()
        .zip(before)
        .any(|(now, before)| now - before > MOST_PARKS)
}

impl Hold {
    /// Call this when the answer has finished. It fails with `busy-wait` if a timer had a part in
    /// that, and otherwise says whether the answer waited for the release.
    pub fn was_waited_for(&self) -> bool {
        if let Some((runtime, start)) = &self.clock {
            let _inside = runtime.enter();
            if let time @ 1.. = start.elapsed().as_millis() {
                let reason = &self.reason;
                let detail = format!(
                    "While {reason}, it waited by the clock: its timers ran for {time} ms in all."
                );
                fail(BusyWait, &detail);
            }
        }
        self.released.load(SeqCst)
    }
}
