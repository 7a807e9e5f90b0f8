//! Tells waiting from spinning by the processor time that the other threads use.

use std::thread;
use std::time::Duration;

use cpu_time::{ProcessTime, ThreadTime};

/// Long enough for a loop of short sleeps to come round.
const PAUSE: Duration = Duration::from_millis(10);
/// More than a scheduler's time slice: however busy the machine is, by the time that this thread
/// has had so much, a thread that spins has had its turn too.
const OWN_SHARE: Duration = Duration::from_millis(7);
/// The two clocks are not read at the same instant.
const NOISE: Duration = Duration::from_micros(50);

/// Watches for a moment, and says whether every other thread slept through it.
pub(super) fn others_are_at_rest() -> bool {
    let (own, all) = (ThreadTime::now(), ProcessTime::now());
    thread::sleep(PAUSE);
    while own.elapsed() < OWN_SHARE {}
    all.elapsed() <= own.elapsed() + NOISE
}
