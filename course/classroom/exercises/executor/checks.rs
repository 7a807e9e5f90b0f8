use std::future::poll_fn;
use std::sync::mpsc;
use std::task::{Poll, Waker};
use std::thread;
use std::time::Duration;

use probe::Mistake::{BusyWait, IgnoredWake, WrongResult};
use probe::{any, expect, expect_eq, hold_back, if_stuck, note};
use tokio::runtime::Handle;

use crate::waiter::{Waiter, block_on};

probe::exercise! {
    checks: [
        a_ready_future_gives_its_output,
        it_sleeps_until_another_thread_wakes_it,
        a_wake_during_the_poll_is_not_lost,
        every_wake_brings_a_poll,
        a_wake_may_come_too_late,
    ],
    demo: demo,
}

/// Runs a future that waits so many times. Each time `arrange` gets its waker, and a flag to set.
fn wait(times: usize, arrange: &dyn Fn(Waker, mpsc::Sender<()>)) {
    let ((set, flag), mut left, mut idle_polls) = (mpsc::channel(), times, 0);
    let _ = set.send(());
    block_on(poll_fn(|cx| {
        if flag.try_recv().is_err() {
            idle_polls += 1;
            let busy = "`block_on` polls again and again, although no waker has been called.";
            expect(BusyWait, idle_polls < 5, busy);
            note("poll: Pending, since nothing has happened");
            return Poll::Pending;
        }
        if left == 0 {
            return Poll::Ready(());
        }
        (left, idle_polls) = (left - 1, 0);
        note("poll: Pending");
        arrange(cx.waker().clone(), set.clone());
        Poll::Pending
    }));
}

fn a_ready_future_gives_its_output() {
    let in_a_library = || Handle::try_current().is_ok() || futures::executor::enter().is_err();
    let (output, borrowed) = block_on(async { (42, in_a_library()) });
    expect_eq("the output", output, 42);
    expect(
        WrongResult,
        !borrowed,
        "The future ran on a library's executor, and not on yours.",
    );
}

fn it_sleeps_until_another_thread_wakes_it() {
    wait(2, &|waker, flag| {
        hold_back("the future waits for another thread", move || {
            note("another thread calls the waker");
            if_stuck(
                IgnoredWake,
                "Another thread called the waker while `block_on` slept, and no poll followed.",
            );
            let _ = flag.send(());
            waker.wake();
        });
    });
}

fn a_wake_during_the_poll_is_not_lost() {
    let wakes = any("wakes in each poll", [1, 3]);
    wait(3, &|waker, flag| {
        let _ = flag.send(());
        if_stuck(
            WrongResult,
            "The waker was called during a poll, and that call does not return.",
        );
        (0..wakes).for_each(|_| waker.wake_by_ref());
        note("the waker is called before the poll returns");
        let lost = "The waker was called during the poll, before `block_on` went to sleep, and it sleeps on.";
        if_stuck(IgnoredWake, lost);
    });
}

fn every_wake_brings_a_poll() {
    if_stuck(
        BusyWait,
        "60 wakes in a row took a second: it goes by the clock, and not by its waker.",
    );
    wait(60, &|waker, flag| {
        let _ = flag.send(());
        waker.wake();
    });
}

fn a_wake_may_come_too_late() {
    let waker = block_on(poll_fn(|cx| Poll::Ready(cx.waker().clone())));
    note("the waker is called after `block_on` has returned");
    if_stuck(WrongResult, "That call does not return.");
    waker.wake_by_ref();
    waker.wake();
}

fn demo() {
    let (waiter, signal) = Waiter::new();
    thread::spawn(move || {
        thread::sleep(Duration::from_millis(200));
        println!("another thread wakes the signal");
        signal.wake(Ok(()));
    });
    println!("`block_on` returned {:?}", block_on(waiter));
}
