use std::panic::{AssertUnwindSafe, resume_unwind};
use std::sync::Arc;

use futures::FutureExt;
use probe::Mistake::{AbandonedTask, Panic, WrongResult};
use probe::{Jobs, any, expect, expect_eq, expect_same, fail, note, simulate};
use tokio::task::JoinSet;
use tokio::time::{Duration, Instant, sleep};
use tokio_util::sync::CancellationToken;

use crate::answer::shut_down;

probe::exercise! {
    checks: [it_returns_when_the_last_has_stopped, those_that_are_late_are_aborted],
    demo: demo,
}

/// Each task takes its milliseconds to stop. Gives the result, and the milliseconds until it came.
async fn run(times: &[u64], other: &'static str) -> (usize, u128) {
    let (mut tasks, stop, jobs, alive) = (
        JoinSet::new(),
        CancellationToken::new(),
        Jobs::default(),
        Arc::new(()),
    );
    for &time in times {
        let (stop, job, alive) = (
            stop.clone(),
            jobs.timed(&format!("the {time} ms goodbye"), time),
            alive.clone(),
        );
        tasks.spawn(async move {
            let _alive = alive;
            stop.cancelled().await;
            job.await;
        });
    }
    let token = stop.clone();
    match other {
        "has ended" => drop(tasks.spawn(async {})),
        "panics" => drop(tasks.spawn(async move {
            token.cancelled().await;
            note("a task panics");
            // Unlike `panic!`, this is not taken for a panic of the answer's.
            resume_unwind(Box::new(()))
        })),
        _ => {}
    }
    sleep(Duration::from_millis(1)).await;
    let start = Instant::now();
    let ended = AssertUnwindSafe(shut_down(tasks, stop.clone(), Duration::from_millis(1000)))
        .catch_unwind()
        .await;
    let Ok(aborted) = ended else {
        fail(Panic, "A task's panic went on through `shut_down`.");
    };
    expect(
        WrongResult,
        stop.is_cancelled(),
        "`stop` was never cancelled.",
    );
    expect_same(
        AbandonedTask,
        "tasks whose values are not yet dropped",
        Arc::strong_count(&alive) - 1,
        0,
    );
    let late = times.iter().filter(|&&time| time > 1000).count();
    expect_eq("goodbyes that were cut short", jobs.cancelled(), late);
    (aborted, start.elapsed().as_millis())
}

fn expect_run(times: &[u64], expected: (usize, u128)) {
    simulate(async {
        let other = any(
            "one more task, which",
            ["is not there", "has ended", "panics"],
        );
        let what = "how many were aborted, and after how many ms, with a grace of 1000";
        expect_eq(what, run(times, other).await, expected);
    });
}

fn it_returns_when_the_last_has_stopped() {
    let times = any(
        "tasks that stop in these ms",
        [&[307, 101, 211][..], &[999], &[]],
    );
    expect_run(
        times,
        (0, times.iter().max().map_or(0, |&time| time.into())),
    );
}

fn those_that_are_late_are_aborted() {
    let times = any(
        "tasks that stop in these ms",
        [
            &[60_000, 101, 70_000][..],
            &[601, 1203, 1801],
            &[1001, 1002],
        ],
    );
    expect_run(times, (2, 1000));
}

fn demo() {
    simulate(async {
        let (aborted, time) = run(&[100, 700, 60_000], "is not there").await;
        println!("tasks that need 0.1, 0.7 and 60 s: {aborted} aborted, after {time} ms");
    });
}
