use std::panic::{AssertUnwindSafe, resume_unwind};

use futures::FutureExt;
use probe::Mistake::{AbandonedTask, Panic};
use probe::{Gate, Jobs, Task, any, expect_eq, expect_same, fail, note, simulate};
use tokio::time::{Duration, Instant, sleep, timeout};

use crate::answer::supervise;

probe::exercise! {
    checks: [it_restarts_as_often_as_it_may, it_waits_for_its_worker, the_worker_is_cancelled_with_it],
    demo: demo,
}

/// Gives the number of the worker that returned or that panicked last, and how many were made.
async fn run(restarts: u32, panics: u32) -> (Result<u32, Option<u32>>, u32) {
    let (jobs, mut made) = (Jobs::default(), 0);
    let start = || {
        made += 1;
        let (job, number) = (jobs.timed(&format!("worker {made}"), 100), made);
        async move {
            job.await;
            if number <= panics {
                note(&format!("`worker {number}` panics"));
                // Unlike `panic!`, this is not taken for a panic of the answer's.
                resume_unwind(Box::new(number));
            }
            number
        }
    };
    let Ok(ended) = AssertUnwindSafe(supervise(restarts, start))
        .catch_unwind()
        .await
    else {
        fail(
            Panic,
            "A worker's panic went on through `supervise`, and ended its caller.",
        );
    };
    expect_eq("the most workers at a time", jobs.most_at_once(), 1);
    let ended = ended.map_err(|error| error.try_into_panic().ok()?.downcast_ref().copied());
    (ended, made)
}

fn it_restarts_as_often_as_it_may() {
    simulate(async {
        let options = [
            (2, 0),
            (2, 1),
            (2, 2),
            (2, 3),
            (0, 0),
            (0, 1),
            (u32::MAX, 1),
        ];
        let (restarts, panics) = any("this many restarts, and workers that panic", options);
        let (start, workers) = (Instant::now(), restarts.min(panics) + 1);
        let (ended, made) = run(restarts, panics).await;
        expect_eq("the workers that were made", made, workers);
        let expected = if panics <= restarts {
            Ok(workers)
        } else {
            Err(Some(workers))
        };
        expect_eq(
            "the worker whose output or panic is returned",
            ended,
            expected,
        );
        expect_eq(
            "the time",
            start.elapsed(),
            Duration::from_millis(100) * workers,
        );
    });
}

fn it_waits_for_its_worker() {
    let (jobs, gate) = (Jobs::default(), Gate::shut());
    let mut task = Task::new(
        "supervise",
        supervise(1, || jobs.gated("the worker", &gate)),
    );
    task.expect_pending("the worker is at work");
    gate.open();
    expect_eq(
        "the result",
        task.expect_woken("the worker has ended").ok(),
        Some(()),
    );
}

fn the_worker_is_cancelled_with_it() {
    simulate(async {
        let (jobs, mut made) = (Jobs::default(), 0);
        let panics = any("this many panics first", [0, 1]);
        let start = || {
            made += 1;
            let (job, is_doomed) = (jobs.gated("the worker", &Gate::shut()), made <= panics);
            async move {
                if is_doomed {
                    resume_unwind(Box::new(()));
                }
                job.await;
            }
        };
        let _ = timeout(Duration::from_secs(1), supervise(1, start)).await;
        note("the caller has dropped `supervise`");
        sleep(Duration::from_secs(1)).await;
        expect_same(AbandonedTask, "workers that still run", jobs.running(), 0);
    });
}

fn demo() {
    simulate(async {
        let (ended, made) = run(3, 2).await;
        println!("two workers panic: {made} were made, and the result is {ended:?}");
    });
}
