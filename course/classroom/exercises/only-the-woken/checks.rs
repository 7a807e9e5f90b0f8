use std::future::poll_fn;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::task::{Poll, Waker};

use probe::Mistake::{Panic, WrongResult};
use probe::{Task, any, expect, expect_eq, note};

use crate::answer::join_all;

probe::exercise! {
    checks: [
        only_the_woken_are_polled,
        there_may_be_no_futures,
        a_future_may_wake_during_a_poll,
        a_busy_future_starves_no_other,
        a_late_wake_does_no_harm,
        a_wake_may_come_from_another_thread,
    ],
    demo: demo,
}

/// What a future waits for.
#[derive(Default)]
struct Event {
    is_set: AtomicBool,
    waker: Mutex<Option<Waker>>,
    polls: AtomicUsize,
}

impl Event {
    fn wake(&self) {
        let waker = self.waker.lock().expect("no holder panics").clone();
        waker.into_iter().for_each(Waker::wake);
    }

    fn set(&self) {
        self.is_set.store(true, SeqCst);
        self.wake();
    }
}

/// Each future gives its index. `during` is called in every poll that is going to be `Pending`.
fn start<'a>(events: &'a [Event], during: &'a dyn Fn(usize)) -> Task<'a, Vec<usize>> {
    let future = |(index, event): (usize, &'a Event)| {
        let mut has_finished = false;
        poll_fn(move |cx| {
            expect(
                Panic,
                !has_finished,
                &format!("Future {index} was polled again after `Ready`."),
            );
            event.polls.fetch_add(1, SeqCst);
            *event.waker.lock().expect("no holder panics") = Some(cx.waker().clone());
            has_finished = event.is_set.load(SeqCst);
            if has_finished {
                return Poll::Ready(index);
            }
            during(index);
            Poll::Pending
        })
    };
    Task::new(
        "join_all",
        join_all(events.iter().enumerate().map(future).collect()),
    )
}

fn polls(events: &[Event]) -> Vec<usize> {
    events
        .iter()
        .map(|event| event.polls.load(SeqCst))
        .collect()
}

fn only_the_woken_are_polled() {
    let events: [Event; 3] = Default::default();
    let mut task = start(&events, &|_| {});
    task.expect_pending("no future has finished");
    expect_eq(
        "the polls of each future, when none has been woken",
        polls(&events),
        vec![1, 1, 1],
    );
    note("future 1 is woken, but cannot finish");
    events[1].wake();
    task.expect_wake("a future has been woken");
    task.expect_pending("no future has finished");
    expect_eq(
        "the polls of each future, when 1 has been woken",
        polls(&events),
        vec![1, 2, 1],
    );
    events[2].set();
    events[1].set();
    task.expect_wake("two futures have been woken");
    task.expect_pending("future 0 has not finished");
    expect_eq(
        "the polls of each future, when 1 and 2 have finished",
        polls(&events),
        vec![1, 3, 2],
    );
    events[0].set();
    expect_eq(
        "the outputs",
        task.expect_woken("every future can finish"),
        vec![0, 1, 2],
    );
}

fn there_may_be_no_futures() {
    expect_eq(
        "the outputs",
        start(&[], &|_| {}).expect_ready("there are no futures"),
        vec![],
    );
}

fn a_future_may_wake_during_a_poll() {
    let events: [Event; 2] = Default::default();
    let whom = any(
        "in its poll, future 1 wakes",
        ["itself and future 0", "future 0"],
    );
    let during = |index| {
        if index == 1 {
            events[0].set();
            if whom != "future 0" {
                events[1].set();
            }
        }
    };
    let mut task = start(&events, &during);
    let outputs = task.poll().unwrap_or_else(|| {
        let stalled = whom != "future 0" || polls(&events)[0] < 2;
        expect(
            probe::Mistake::MissedWake,
            !stalled,
            "A future was woken during a poll, and nothing came of it.",
        );
        events[1].set();
        task.expect_woken("every future can finish")
    });
    expect_eq("the outputs", outputs, vec![0, 1]);
}

fn a_busy_future_starves_no_other() {
    let events: [Event; 2] = Default::default();
    let during = |index: usize| {
        let counts = polls(&events);
        if counts[1 - index] == 0 {
            let starved = "A future that wakes itself has had 100 polls, and the other none.";
            expect(WrongResult, counts[index] < 100, starved);
            events[index].wake();
        }
    };
    start(&events, &during).poll();
}

fn a_late_wake_does_no_harm() {
    let events: [Event; 2] = Default::default();
    events[0].set();
    let mut task = start(&events, &|_| {});
    task.expect_pending("future 1 has not finished");
    note("future 0 is woken, although it has finished");
    events[0].wake();
    if any("a poll before the next wake", [true, false]) {
        task.expect_pending("future 1 has not finished");
    }
    events[1].set();
    expect_eq(
        "the outputs",
        task.expect_woken("every future can finish"),
        vec![0, 1],
    );
    events[1].wake();
}

fn a_wake_may_come_from_another_thread() {
    let events = [Event::default()];
    let mut task = start(&events, &|_| {});
    if any("polled before", [true, false]) {
        task.expect_pending("the future has not finished");
    }
    expect_eq("the outputs", task.race(|| events[0].set()), vec![0]);
}

fn demo() {
    let events = Vec::from_iter((0..100).map(|_| Event::default()));
    let mut left = events.iter();
    start(&events, &|_| {}).drive("all have finished", || {
        left.next().map(Event::set).is_some()
    });
    println!(
        "100 futures, woken one by one: {} polls",
        polls(&events).iter().sum::<usize>()
    );
}
