use std::io::{self, ErrorKind};
use std::time::Duration;

use probe::Mistake::{RebuiltFuture, SwallowedError, WrongResult};
use probe::{
    Gate, Jobs, Task, any, expect_eq, expect_error, expect_ok, fail, note, simulate, with_server,
};
use tokio::time::sleep;

use crate::{ClientSession, wait_for};

probe::exercise! {
    checks: [
        quick_work_gives_its_result,
        failed_work_gives_its_error,
        slow_work_times_out,
        polls_do_not_put_the_limit_off,
        the_work_wins_a_tie,
    ],
    demo: demo,
}

type Outcome = Result<u32, ErrorKind>;

/// A `wait_for` of one second, which has begun to wait for the gate.
fn waiting_for(gate: &Gate, outcome: Outcome) -> Task<'static, io::Result<u32>> {
    let job = Jobs::default().gated("work", gate);
    let work = async move {
        job.await;
        Ok(outcome?)
    };
    let mut task = Task::new("wait_for", wait_for(Duration::from_secs(1), work));
    task.expect_pending("the work is not done, and there is time left");
    task
}

async fn let_pass(milliseconds: u64) {
    sleep(Duration::from_millis(milliseconds)).await;
    note(&format!("{milliseconds} ms go by"));
}

fn quick_work_gives_its_result() {
    simulate(async {
        let gate = Gate::shut();
        let task = waiting_for(&gate, Ok(42));
        gate.open();
        let result = expect_ok("wait_for", task.expect_woken("the work can finish"));
        expect_eq("the result", result, 42);
    });
}

fn failed_work_gives_its_error() {
    simulate(async {
        let gate = Gate::shut();
        let mut task = waiting_for(&gate, Err(ErrorKind::ConnectionReset));
        gate.open();
        let Some(result) = task.poll() else {
            fail(
                SwallowedError,
                "The work has ended with an error, and `wait_for` goes on waiting.",
            )
        };
        expect_error(
            SwallowedError,
            "wait_for",
            result,
            ErrorKind::ConnectionReset,
        );
    });
}

fn slow_work_times_out() {
    simulate(async {
        let task = waiting_for(&Gate::shut(), Ok(42));
        let_pass(1001).await;
        let result = task.expect_woken("the time has run out");
        expect_error(WrongResult, "wait_for", result, ErrorKind::TimedOut);
    });
}

fn polls_do_not_put_the_limit_off() {
    simulate(async {
        let mut task = waiting_for(&Gate::shut(), Ok(42));
        let_pass(998).await;
        task.expect_pending("there is time left");
        let_pass(3).await;
        if task.poll().is_none() {
            fail(
                RebuiltFuture,
                "The second is over, and a poll in between has put the limit off.",
            );
        }
    });
}

fn the_work_wins_a_tie() {
    let outcome = any(
        "the work's result",
        [Ok(42), Err(ErrorKind::ConnectionReset)],
    );
    simulate(async {
        let gate = Gate::shut();
        let task = waiting_for(&gate, outcome);
        gate.open();
        let_pass(1001).await;
        let result = task
            .expect_woken("both are ready")
            .map_err(|error| error.kind());
        expect_eq("wait_for, with both ready", result, outcome);

        let at_once = wait_for(Duration::ZERO, async move { Ok(outcome?) });
        let result = Task::new("wait_for", at_once).expect_ready("the work need not wait");
        expect_eq(
            "wait_for, with no time and ready work",
            result.map_err(|error| error.kind()),
            outcome,
        );
    });
}

fn demo() {
    with_server(async |server| {
        let session = ClientSession::new(&server.host(), server.port());
        for path in ["/", "/silent"] {
            let result = wait_for(Duration::from_millis(500), session.get(path, io::sink())).await;
            println!("{path}: {result:?}");
        }
        Ok(())
    });
}
