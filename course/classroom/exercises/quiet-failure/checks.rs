use std::io::{self, ErrorKind};

use probe::Mistake::SwallowedError;
use probe::{Task, expect_error, expect_ok, note};

use crate::{Signal, Waiter};

mod waiting;
use waiting::demo;

probe::exercise! {
    checks: [success_wakes_the_waiter, a_reset_wakes_the_waiter, a_dropped_signal_wakes_the_waiter],
    demo: demo,
}

fn wait_until(event: &str, act: impl FnOnce(&mut Option<Signal>)) -> io::Result<()> {
    let (waiter, signal) = Waiter::new();
    let mut task = Task::new("waiter", waiter);
    task.expect_pending("nothing has happened");
    let mut signal = Some(signal);
    note(event);
    act(&mut signal);
    task.expect_woken(event)
}

fn success_wakes_the_waiter() {
    let wake = |signal: &mut Option<Signal>| signal.iter().for_each(|s| s.wake(Ok(())));
    expect_ok("the waiter", wait_until("the signal got `Ok`", wake));
}

fn a_reset_wakes_the_waiter() {
    let reset = ErrorKind::ConnectionReset;
    let wake = |signal: &mut Option<Signal>| signal.iter().for_each(|s| s.wake(Err(reset.into())));
    let result = wait_until("the signal got an error", wake);
    expect_error(SwallowedError, "the waiter", result, reset);
}

fn a_dropped_signal_wakes_the_waiter() {
    let result = wait_until("the signal was dropped", |signal| *signal = None);
    expect_error(
        SwallowedError,
        "the waiter",
        result,
        ErrorKind::ConnectionAborted,
    );
}
