use futures::executor::block_on;
use futures::future::join;
use probe::Mistake::{EarlyReady, WrongResult};
use probe::{Gate, Jobs, Task, any, expect, expect_eq, if_stuck, note};

use crate::answer::{JoinHandle, with_handle};

probe::exercise! {
    checks: [
        the_handle_gives_the_output,
        a_task_outlives_its_handle,
        abort_ends_the_task,
        an_aborted_future_is_not_polled,
        a_dropped_task_gives_none,
        it_needs_no_tokio,
    ],
    demo: demo,
}

/// The future gives 1, once the gate is open.
fn start() -> (Task<'static, ()>, JoinHandle<u64>, Jobs, Gate) {
    let (jobs, gate) = (Jobs::default(), Gate::shut());
    let future = jobs.gated_requests(std::slice::from_ref(&gate)).remove(0);
    let (task, handle) = with_handle(future);
    (Task::new("the task", task), handle, jobs, gate)
}

fn waiting(handle: JoinHandle<u64>, reason: &str) -> Task<'static, Option<u64>> {
    let mut handle = Task::new("the handle", handle);
    handle.expect_pending_or(EarlyReady, reason);
    handle
}

fn the_handle_gives_the_output() {
    let (mut task, handle, jobs, gate) = start();
    let output = if any(
        "the handle being awaited",
        ["first", "last, after an abort"],
    ) == "first"
    {
        let handle = waiting(handle, "the task has not been polled");
        expect_eq(
            "futures that have started, before the task is polled",
            jobs.started(),
            0,
        );
        task.expect_pending("the future waits");
        gate.open();
        task.expect_woken("the future can finish");
        handle.expect_woken("the task has ended")
    } else {
        gate.open();
        task.expect_ready("the future can finish");
        handle.abort();
        Task::new("the handle", handle).expect_ready("the task has ended")
    };
    expect_eq("the output", output, Some(1));
}

fn a_task_outlives_its_handle() {
    let (mut task, handle, jobs, gate) = start();
    if any("the task having been polled", [true, false]) {
        task.expect_pending("the future waits");
    }
    note("the handle is dropped");
    drop(handle);
    task.expect_pending_or(WrongResult, "only its handle was dropped");
    gate.open();
    task.expect_woken("the future can finish");
    jobs.expect_finished();
}

fn abort_ends_the_task() {
    let (mut task, handle, jobs, _gate) = start();
    task.expect_pending("the future waits");
    for _ in 0..any("this many calls of `abort`", [1, 2]) {
        handle.abort();
    }
    let mut handle = Task::new("the handle", handle);
    let early = handle.poll();
    expect(
        EarlyReady,
        early.is_none() || jobs.running() == 0,
        "The handle is ready, and the future has not been dropped yet.",
    );
    task.expect_woken("`abort` has been called");
    expect_eq("futures that have been dropped", jobs.cancelled(), 1);
    expect_eq(
        "the output",
        early.unwrap_or_else(|| handle.expect_woken("the task has ended")),
        None,
    );
}

fn an_aborted_future_is_not_polled() {
    // Often enough that a coin cannot be lucky every time.
    for _ in 0..40 {
        let (task, handle, jobs, gate) = start();
        gate.open();
        handle.abort();
        task.expect_ready("`abort` has been called");
        expect_eq("futures that were polled after `abort`", jobs.started(), 0);
        expect_eq(
            "the output",
            Task::new("the handle", handle).expect_ready("the task has ended"),
            None,
        );
    }
}

fn a_dropped_task_gives_none() {
    let (mut task, handle, _jobs, _gate) = start();
    if any("the task having been polled", [true, false]) {
        task.expect_pending("the future waits");
    }
    let handle = waiting(handle, "the task has not ended");
    drop(task);
    expect_eq(
        "the output",
        handle.expect_woken("the executor has dropped the task"),
        None,
    );
}

fn it_needs_no_tokio() {
    if_stuck(
        WrongResult,
        "On an executor that is not tokio, the output never comes.",
    );
    let (task, handle) = with_handle(async { 7 });
    expect_eq("the output", block_on(join(handle, task)).0, Some(7));
}

fn demo() {
    let (task, handle) = with_handle(async { 6 * 7 });
    println!("left alone: {:?}", block_on(join(task, handle)).1);
    let (task, handle) = with_handle(std::future::pending::<u32>());
    handle.abort();
    println!("aborted: {:?}", block_on(join(task, handle)).1);
}
