use std::cell::{Cell, RefCell};

use probe::Mistake::{BusyWait, RebuiltFuture, WrongResult};
use probe::{Jobs, any, expect, expect_eq, note, simulate};
use tokio::time::Instant;

use crate::answer::with_heartbeat;

probe::exercise! {
    checks: [there_is_a_beat_after_each_second_of_the_download],
    demo: demo,
}

/// The millisecond of each beat, during a download whose steps take this long.
async fn beats_during(steps: &[u64]) -> Vec<u64> {
    let (jobs, start, beats, begun) = (
        Jobs::default(),
        Instant::now(),
        RefCell::new(Vec::new()),
        Cell::new(false),
    );
    let (now, polls) = (|| start.elapsed().as_millis() as u64, Cell::new(0));
    let download = || async {
        expect(
            RebuiltFuture,
            !begun.replace(true),
            "The download was begun a second time.",
        );
        for &step in steps {
            jobs.timed("download", step).await;
        }
    };
    let beat = || {
        note(&format!("beat, after {} ms", now()));
        expect(
            WrongResult,
            beats.borrow().len() < 1000,
            "There have been 1000 beats.",
        );
        beats.borrow_mut().push(now());
    };
    let mut answer = std::pin::pin!(with_heartbeat(download, beat));
    std::future::poll_fn(|cx| {
        polls.set(polls.get() + 1);
        answer.as_mut().poll(cx)
    })
    .await;
    jobs.expect_finished();
    let events = 1 + steps.len() + beats.borrow().len();
    let busy = format!(
        "It was woken {} times, for {events} things that happened.",
        polls.get()
    );
    expect(BusyWait, polls.get() <= 4 * events, &busy);
    expect_eq(
        "the millisecond at which it returned",
        now(),
        steps.iter().sum(),
    );
    beats.take()
}

fn there_is_a_beat_after_each_second_of_the_download() {
    let steps = any(
        "the download's steps, in ms",
        [&[503][..], &[3503], &[], &[701; 5], &[70_500]],
    );
    simulate(async {
        let seconds = 1..=steps.iter().sum::<u64>() / 1000;
        let expected = seconds.map(|second| second * 1000).collect();
        expect_eq(
            "the milliseconds of the beats",
            beats_during(steps).await,
            expected,
        );
    });
}

fn demo() {
    simulate(async { println!("beats at {:?} ms", beats_during(&[3500]).await) });
}
