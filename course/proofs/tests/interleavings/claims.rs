//! What must hold of a waiter however its threads interleave.

use std::io::ErrorKind::{self, ConnectionAborted};
use std::pin::Pin;
use std::task::{Context, Poll, Wake, Waker};

use loom::future::block_on;
use loom::{model, thread};

use super::waiter::{Signal, Waiter};

pub fn wait(waiter: &mut Waiter) -> Result<(), ErrorKind> {
    block_on(waiter).map_err(|error| error.kind())
}

fn poll_once(waiter: &mut Waiter, waker: &Waker) -> Poll<Result<(), ErrorKind>> {
    let poll = Pin::new(waiter).poll(&mut Context::from_waker(waker));
    poll.map_err(|error| error.kind())
}

/// Uses the signal on another thread, but keeps it alive until the thread is joined. Dropping it
/// wakes the waiter too, which would hide a lost wake.
pub fn signal_from_a_thread(
    signal: Signal,
    action: impl FnOnce(&Signal) + 'static,
) -> thread::JoinHandle<Signal> {
    thread::spawn(move || {
        action(&signal);
        signal
    })
}

#[test]
fn a_wake_is_never_lost_nor_doubled() {
    model(|| {
        let (mut waiter, signal) = Waiter::new();
        let thread = signal_from_a_thread(signal, |signal| signal.wake(Ok(())));
        assert_eq!(wait(&mut waiter), Ok(()));
        let _signal = thread.join().unwrap();
        assert_eq!(poll_once(&mut waiter, Waker::noop()), Poll::Pending);
    });
}

#[test]
fn a_dropped_signal_ends_the_wait() {
    model(|| {
        let (mut waiter, signal) = Waiter::new();
        thread::spawn(move || drop(signal));
        assert_eq!(wait(&mut waiter), Err(ConnectionAborted));
    });
}

#[test]
fn a_wait_that_moves_to_another_task_is_woken_there() {
    model(|| {
        let (mut waiter, signal) = Waiter::new();
        let thread = signal_from_a_thread(signal, |signal| signal.wake(Ok(())));
        if poll_once(&mut waiter, Waker::noop()).is_pending() {
            assert_eq!(wait(&mut waiter), Ok(()));
        }
        thread.join().unwrap();
    });
}

#[test]
fn the_woken_task_may_run_at_once() {
    /// Polls inside `wake`, which deadlocks if the signal still holds the lock.
    struct Eager(std::sync::Mutex<(Waiter, Poll<Result<(), ErrorKind>>)>);

    impl Wake for Eager {
        fn wake(self: std::sync::Arc<Self>) {
            let mut task = self.0.lock().unwrap();
            task.1 = poll_once(&mut task.0, Waker::noop());
        }
    }

    model(|| {
        let (waiter, signal) = Waiter::new();
        let task = std::sync::Arc::new(Eager((waiter, Poll::Pending).into()));
        let waker = task.clone().into();
        assert!(poll_once(&mut task.0.lock().unwrap().0, &waker).is_pending());
        signal.wake(Ok(()));
        assert_eq!(task.0.lock().unwrap().1, Poll::Ready(Ok(())));
    });
}
