use std::cell::RefCell;

use probe::Mistake::RebuiltFuture;
use probe::{Jobs, expect, expect_eq, note, simulate};
use tokio::time::Instant;

use crate::answer::with_heartbeat;

probe::exercise! {
    checks: [a_quick_download_needs_no_beat, a_slow_download_goes_on_between_beats],
    demo: demo,
}

/// The millisecond of each beat.
async fn beats_during(milliseconds: u64) -> Vec<u128> {
    let (jobs, start, beats) = (Jobs::default(), Instant::now(), RefCell::new(Vec::new()));
    let download = || {
        let again = "The download was dropped half-way, and begun again.";
        expect(RebuiltFuture, jobs.cancelled() == 0, again);
        jobs.timed("download", milliseconds)
    };
    let beat = || {
        note("beat");
        beats.borrow_mut().push(start.elapsed().as_millis());
    };
    with_heartbeat(download, beat).await;
    jobs.expect_finished();
    beats.take()
}

fn a_quick_download_needs_no_beat() {
    simulate(async { expect_eq("beats in 0.5 s", beats_during(500).await, vec![]) });
}

fn a_slow_download_goes_on_between_beats() {
    simulate(async {
        let beats = beats_during(3500).await;
        expect_eq(
            "the times of the beats in 3.5 s",
            beats,
            vec![1000, 2000, 3000],
        );
    });
}

fn demo() {
    simulate(async { println!("beats at {:?} ms", beats_during(3500).await) });
}
