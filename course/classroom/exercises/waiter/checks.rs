use std::io::ErrorKind::ConnectionReset;
use std::sync::Arc;

use probe::Mistake::SwallowedError;
use probe::{Task, expect_error, expect_ok, note};

use crate::Waiter;

mod waiting;
use waiting::demo;

probe::exercise! {
    checks: [
        it_waits_until_the_signal_wakes_it,
        a_wake_before_the_first_poll_counts_once,
        an_error_comes_after_the_wakes_and_stays,
        a_wake_from_another_thread_cannot_slip_through,
    ],
    demo: demo,
}

fn it_waits_until_the_signal_wakes_it() {
    let (waiter, signal) = Waiter::new();
    let mut task = Task::new("waiter", waiter);
    task.expect_pending("the signal has not been woken");
    note("signal.wake(Ok(()))");
    signal.wake(Ok(()));
    expect_ok("the waiter", task.expect_woken("the signal has been woken"));
}

fn a_wake_before_the_first_poll_counts_once() {
    let (mut waiter, signal) = Waiter::new();
    note("signal.wake(Ok(()))");
    signal.wake(Ok(()));
    let first = Task::new("first wait", &mut waiter).expect_ready("the signal has been woken");
    expect_ok("the first wait", first);
    Task::new("second wait", &mut waiter).expect_pending("the first wait took up the only wake");
}

fn an_error_comes_after_the_wakes_and_stays() {
    let (mut waiter, signal) = Waiter::new();
    note("signal.wake(Ok(())), then signal.wake(Err(reset))");
    signal.wake(Ok(()));
    signal.wake(Err(ConnectionReset.into()));
    let mut wait = || Task::new("waiter", &mut waiter).expect_ready("the signal has an error");
    expect_ok("the first wait", wait());
    expect_error(SwallowedError, "the second wait", wait(), ConnectionReset);
    expect_error(SwallowedError, "the third wait", wait(), ConnectionReset);
}

fn a_wake_from_another_thread_cannot_slip_through() {
    let (waiter, signal) = Waiter::new();
    // Ours outlives the race, or dropping it would add an error to the wake.
    let ours = Arc::new(signal);
    let theirs = ours.clone();
    let result = Task::new("waiter", waiter).race(move || theirs.wake(Ok(())));
    expect_ok("the waiter", result);
}
