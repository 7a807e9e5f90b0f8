use std::io::{self, ErrorKind::ConnectionReset};

use probe::Mistake::{SwallowedError, WrongResult};
use probe::{Task, any, expect, expect_error, expect_ok, note};

use crate::Waiter;

mod waiting;
use waiting::demo;

probe::exercise! {
    checks: [
        it_waits_until_the_signal_wakes_it,
        a_wait_takes_up_the_wake,
        an_error_ends_the_wait_and_stays,
        an_error_comes_after_the_wakes,
        a_wake_from_another_thread_cannot_slip_through,
    ],
    demo: demo,
}

fn wait(waiter: &mut Waiter) -> Task<'_, io::Result<()>> {
    Task::new("waiter", waiter)
}

fn it_waits_until_the_signal_wakes_it() {
    let (mut waiter, signal) = Waiter::new();
    let mut task = wait(&mut waiter);
    task.expect_pending("the signal has not been woken");
    note("signal.wake(Ok(()))");
    signal.wake(Ok(()));
    expect_ok("the waiter", task.expect_woken("the signal has been woken"));
}

fn a_wait_takes_up_the_wake() {
    let (mut waiter, signal) = Waiter::new();
    note("signal.wake(Ok(()))");
    signal.wake(Ok(()));
    expect_ok(
        "the first wait",
        wait(&mut waiter).expect_ready("the signal has been woken"),
    );
    let mut second = wait(&mut waiter);
    let twice = "One wake ended two waits. The first did not take it up, so `woken` is still set.";
    expect(WrongResult, second.poll().is_none(), twice);
    note("signal.wake(Ok(()))");
    signal.wake(Ok(()));
    expect_ok(
        "the second wait",
        second.expect_woken("the signal has been woken again"),
    );
}

fn an_error_ends_the_wait_and_stays() {
    let (mut waiter, signal) = Waiter::new();
    let mut task = wait(&mut waiter);
    task.expect_pending("the signal has not been woken");
    note("signal.wake(Err(reset))");
    signal.wake(Err(io::Error::new(ConnectionReset, "the peer is gone")));
    let result = task.expect_woken("the signal has an error");
    let text = result.as_ref().err().map(io::Error::to_string);
    let text = text.unwrap_or_default();
    expect_error(SwallowedError, "the first wait", result, ConnectionReset);
    let lost = format!("The error said \"the peer is gone\", and its copy says {text:?}.");
    expect(WrongResult, text.contains("the peer is gone"), &lost);
    let again = wait(&mut waiter).expect_ready("an error ends every later wait too");
    expect_error(SwallowedError, "the second wait", again, ConnectionReset);
}

fn an_error_comes_after_the_wakes() {
    let (mut waiter, signal) = Waiter::new();
    note("signal.wake(Ok(())), then signal.wake(Err(reset))");
    signal.wake(Ok(()));
    signal.wake(Err(ConnectionReset.into()));
    let mut next = || wait(&mut waiter).expect_ready("the signal has an error");
    expect_ok("the first wait, which has a wake to take up", next());
    expect_error(SwallowedError, "the second wait", next(), ConnectionReset);
}

fn a_wake_from_another_thread_cannot_slip_through() {
    let news = any(
        "the other thread sends",
        ["Ok", "an error", "Ok and an error"],
    );
    let (mut waiter, signal) = Waiter::new();
    let mut task = wait(&mut waiter);
    if any("an earlier poll", [false, true]) {
        task.poll();
    }
    let result = task.race(|| {
        if news.contains("Ok") {
            signal.wake(Ok(()));
        }
        if news.contains("error") {
            signal.wake(Err(ConnectionReset.into()));
        }
    });
    match news {
        "an error" => expect_error(WrongResult, "the waiter", result, ConnectionReset),
        _ => expect_ok("the waiter", result),
    }
}
