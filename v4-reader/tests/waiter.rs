//! From this step on, a waiter can be awaited again.

use std::io::ErrorKind;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use v4_reader::Waiter;

fn poll(waiter: &mut Waiter) -> Poll<Result<(), ErrorKind>> {
    let poll = Pin::new(waiter).poll(&mut Context::from_waker(Waker::noop()));
    poll.map_err(|error| error.kind())
}

#[test]
fn an_early_wake_ends_one_wait() {
    let (mut waiter, signal) = Waiter::new();
    signal.wake(Ok(()));
    assert_eq!(poll(&mut waiter), Poll::Ready(Ok(())));
    assert_eq!(poll(&mut waiter), Poll::Pending);
}

#[test]
fn the_first_error_comes_after_the_wakes_and_stays() {
    let (mut waiter, signal) = Waiter::new();
    signal.wake(Ok(()));
    signal.wake(Err(ErrorKind::ConnectionReset.into()));
    assert_eq!(poll(&mut waiter), Poll::Ready(Ok(())));

    signal.wake(Ok(()));
    drop(signal);
    for _ in 0..2 {
        assert_eq!(
            poll(&mut waiter),
            Poll::Ready(Err(ErrorKind::ConnectionReset))
        );
    }
}
