use std::io::{self, ErrorKind};

use probe::Mistake::{AbandonedTask, SequentialAwait, SwallowedError};
use probe::{
    Gate, Jobs, Task, any, expect_eq, expect_error, expect_ok, expect_same, note, simulate,
};
use tokio::time::{Duration, Instant, sleep, timeout};

use crate::answer::first_success;

probe::exercise! {
    checks: [all_start_at_once, the_first_success_wins, the_last_failure_is_reported, all_are_cancelled_with_it],
    demo: demo,
}

const REFUSED: Option<ErrorKind> = Some(ErrorKind::ConnectionRefused);
const TIMED_OUT: Option<ErrorKind> = Some(ErrorKind::TimedOut);

/// Each takes its milliseconds, and then gives them or its error.
fn attempts(
    jobs: &Jobs,
    plan: &[(u64, Option<ErrorKind>)],
) -> Vec<impl Future<Output = io::Result<u64>> + use<>> {
    let attempt = |&(time, error): &(u64, Option<ErrorKind>)| {
        let job = jobs.timed(&format!("the {time} ms attempt"), time);
        async move {
            job.await;
            error.map_or(Ok(time), |kind| Err(kind.into()))
        }
    };
    plan.iter().map(attempt).collect()
}

async fn expect_none_left(jobs: &Jobs) {
    sleep(Duration::from_millis(1)).await;
    expect_same(AbandonedTask, "attempts that still run", jobs.running(), 0);
}

fn all_start_at_once() {
    let (jobs, gates) = (Jobs::default(), [(); 40].map(|()| Gate::shut()));
    let attempts = jobs
        .gated_requests(&gates)
        .into_iter()
        .map(|request| async { Ok(request.await) });
    let mut task = Task::new("first_success", first_success(attempts.collect()));
    task.expect_pending("no attempt has ended");
    expect_same(
        SequentialAwait,
        "attempts under way",
        jobs.running(),
        gates.len(),
    );
    gates[1].open();
    let result = task.expect_woken("attempt 2 has succeeded");
    expect_eq("the winner", expect_ok("first_success", result), 2);
}

fn the_first_success_wins() {
    simulate(async {
        let plan = any(
            "these times and errors",
            [
                [(300, None), (200, None), (900, None)],
                [(100, REFUSED), (900, None), (200, None)],
                [(200, None), (100, REFUSED), (150, REFUSED)],
            ],
        );
        let (jobs, start) = (Jobs::default(), Instant::now());
        let result = first_success(attempts(&jobs, &plan)).await;
        expect_eq("the winner", expect_ok("first_success", result), 200);
        expect_eq("the time", start.elapsed(), Duration::from_millis(200));
        expect_none_left(&jobs).await;
    });
}

fn the_last_failure_is_reported() {
    simulate(async {
        let plan = [(100, REFUSED), (300, TIMED_OUT), (200, REFUSED)];
        let (plan, kind) = any(
            "these attempts, and this error",
            [(&plan[..], ErrorKind::TimedOut), (&[], ErrorKind::NotFound)],
        );
        let result = first_success(attempts(&Jobs::default(), plan)).await;
        expect_error(SwallowedError, "first_success", result, kind);
    });
}

fn all_are_cancelled_with_it() {
    simulate(async {
        let jobs = Jobs::default();
        let slow = attempts(&jobs, &[(800, None), (900, None)]);
        let _ = timeout(Duration::from_millis(100), first_success(slow)).await;
        note("the caller has dropped `first_success`");
        expect_none_left(&jobs).await;
    });
}

fn demo() {
    simulate(async {
        let plan = [(100, REFUSED), (900, None), (200, None)];
        println!(
            "{:?}",
            first_success(attempts(&Jobs::default(), &plan)).await
        );
    });
}
