use std::io::{self, ErrorKind};
use std::time::Duration;

use probe::Mistake::SwallowedError;
use probe::{Gate, Jobs, Task, expect_eq, expect_error, expect_ok, note, simulate, with_server};
use tokio::time::sleep;

use crate::{ClientSession, wait_for};

probe::exercise! {
    checks: [quick_work_gives_its_result, slow_work_times_out, the_work_wins_a_tie],
    demo: demo,
}

/// A `wait_for` of one second, which has begun to wait for the gate.
fn waiting_for(gate: &Gate) -> Task<'static, io::Result<u32>> {
    let job = Jobs::default().gated("work", gate);
    let work = async move {
        job.await;
        Ok(42)
    };
    let mut task = Task::new("wait_for", wait_for(Duration::from_secs(1), work));
    task.expect_pending("the work is not done, and there is time left");
    task
}

async fn let_the_time_run_out() {
    sleep(Duration::from_millis(1010)).await;
    note("the second is over");
}

fn quick_work_gives_its_result() {
    simulate(async {
        let gate = Gate::shut();
        let task = waiting_for(&gate);
        gate.open();
        let result = expect_ok("wait_for", task.expect_woken("the work can finish"));
        expect_eq("the result", result, 42);
    });
}

fn slow_work_times_out() {
    simulate(async {
        let task = waiting_for(&Gate::shut());
        let_the_time_run_out().await;
        let result = task.expect_woken("the time has run out");
        expect_error(SwallowedError, "wait_for", result, ErrorKind::TimedOut);
    });
}

fn the_work_wins_a_tie() {
    simulate(async {
        let gate = Gate::shut();
        let task = waiting_for(&gate);
        gate.open();
        let_the_time_run_out().await;
        expect_ok(
            "wait_for, with both ready",
            task.expect_woken("both are ready"),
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
