use std::future::poll_fn;
use std::pin::Pin;
use std::sync::mpsc::{self, RecvTimeoutError::Timeout};
use std::task::Poll;
use std::thread;
use std::time::Duration;

use probe::Mistake::{MissedWake, SelfWakes, WrongResult};
use probe::{expect, expect_eq, expect_ok, note};
use tokio::runtime::Handle;

use crate::waiter::{Waiter, block_on};

probe::exercise! {
    checks: [
        a_ready_future_gives_its_output,
        it_sleeps_until_another_thread_wakes_it,
        a_wake_during_the_poll_is_not_lost,
    ],
    demo: demo,
}

/// Many short waits last longer on a busy machine, where the executor needs longer too.
fn ends_within(milliseconds: usize, receiver: &mpsc::Receiver<()>) -> bool {
    (0..milliseconds).any(|_| receiver.recv_timeout(Duration::from_millis(1)) != Err(Timeout))
}

fn a_ready_future_gives_its_output() {
    let (output, on_tokio) = block_on(async { (42, Handle::try_current().is_ok()) });
    expect_eq("the output", output, 42);
    expect(WrongResult, !on_tokio, "The future ran on tokio.");
}

fn it_sleeps_until_another_thread_wakes_it() {
    let (mut waiter, signal) = Waiter::new();
    let (progress, watched) = mpsc::channel();
    thread::spawn(move || {
        let _ = watched.recv();
        ends_within(30, &watched);
        note("another thread wakes the signal");
        signal.wake(Ok(()));
        let polled = ends_within(1000, &watched);
        expect(
            MissedWake,
            polled,
            "The waker was called, and no poll followed.",
        );
    });
    let mut polls = 0;
    let result = block_on(poll_fn(|cx| {
        polls += 1;
        let busy = "`block_on` polled again and again, although nothing had woken it.";
        expect(SelfWakes, polls < 10, busy);
        let poll = Pin::new(&mut waiter).poll(cx);
        note(&format!("poll: {poll:?}"));
        if polls == 1 {
            let _ = progress.send(());
        }
        poll
    }));
    expect_ok("the waiter", result);
}

fn a_wake_during_the_poll_is_not_lost() {
    let mut polls = 0;
    block_on(poll_fn(|cx| {
        polls += 1;
        if polls == 3 {
            return Poll::Ready(());
        }
        note("poll: calls the waker, and returns Pending");
        cx.waker().wake_by_ref();
        Poll::Pending
    }));
    expect_eq("the number of polls", polls, 3);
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
