use std::io::ErrorKind::{self, ConnectionAborted, ConnectionReset, TimedOut};

use probe::Mistake::WrongResult;
use probe::{Task, any, expect_error, expect_ok, note};

use crate::{Signal, Waiter};

mod waiting;
use waiting::demo;

probe::exercise! {
    checks: [
        every_event_wakes_the_waiter,
        the_first_error_stays,
        a_wake_comes_before_a_later_error,
        an_event_may_come_from_another_thread,
    ],
    demo: demo,
}

#[derive(Clone, Copy, Debug)]
enum Event {
    Success,
    Failure(ErrorKind),
    Drop,
}

const EVENTS: [Event; 3] = [Event::Success, Event::Failure(ConnectionReset), Event::Drop];

impl Event {
    fn happen(self, signal: &mut Option<Signal>) {
        note(&format!("the signal gets: {self:?}"));
        match (self, &signal) {
            (Self::Success, Some(signal)) => signal.wake(Ok(())),
            (Self::Failure(kind), Some(signal)) => signal.wake(Err(kind.into())),
            _ => *signal = None,
        }
    }

    fn expect_result(self, what: &str, result: std::io::Result<()>) {
        match self {
            Self::Success => expect_ok(what, result),
            Self::Failure(kind) => expect_error(WrongResult, what, result, kind),
            Self::Drop => expect_error(WrongResult, what, result, ConnectionAborted),
        }
    }
}

fn every_event_wakes_the_waiter() {
    let (event, (mut waiter, signal)) = (any("the event", EVENTS), Waiter::new());
    let (mut task, mut signal) = (Task::new("waiter", &mut waiter), Some(signal));
    task.expect_pending("nothing has happened");
    event.happen(&mut signal);
    event.expect_result("the waiter", task.expect_woken("that has happened"));
}

fn the_first_error_stays() {
    let (mut waiter, signal) = Waiter::new();
    let mut signal = Some(signal);
    Event::Failure(ConnectionReset).happen(&mut signal);
    any(
        "after the reset",
        [Event::Drop, Event::Failure(TimedOut), Event::Success],
    )
    .happen(&mut signal);
    let result = Task::new("waiter", &mut waiter).expect_ready("there is an error");
    expect_error(WrongResult, "the waiter", result, ConnectionReset);
}

fn a_wake_comes_before_a_later_error() {
    let (mut waiter, signal) = Waiter::new();
    let (mut signal, later) = (
        Some(signal),
        any("after a success", [Event::Drop, Event::Failure(TimedOut)]),
    );
    Event::Success.happen(&mut signal);
    later.happen(&mut signal);
    for (what, event) in [
        ("the first wait", Event::Success),
        ("the second wait", later),
    ] {
        event.expect_result(
            what,
            Task::new("waiter", &mut waiter).expect_ready("both have happened"),
        );
    }
}

fn an_event_may_come_from_another_thread() {
    let (event, (mut waiter, signal)) = (any("the event", EVENTS), Waiter::new());
    let (mut task, mut signal) = (Task::new("waiter", &mut waiter), Some(signal));
    if any("an earlier poll", [false, true]) {
        task.poll();
    }
    event.expect_result("the waiter", task.race(|| event.happen(&mut signal)));
}
