//! The two hand-written futures, from this step on. Polling by hand makes every order certain.

use std::future::{pending, ready};
use std::io::{self, ErrorKind};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::task::{Context, Poll, Wake};
use std::time::Duration;

use contract::guard;
use v3_waiter::{Waiter, wait_for};

/// A task that only counts its wakes.
#[derive(Default)]
struct Task(AtomicUsize);

impl Wake for Task {
    fn wake(self: Arc<Self>) {
        self.0.fetch_add(1, SeqCst);
    }
}

fn poll(waiter: &mut Waiter, task: &Arc<Task>) -> Poll<Result<(), ErrorKind>> {
    let poll = Pin::new(waiter).poll(&mut Context::from_waker(&task.clone().into()));
    poll.map_err(|error| error.kind())
}

#[test]
fn only_the_latest_waker_is_woken() {
    let (mut waiter, signal) = Waiter::new();
    let (first, second) = (Arc::default(), Arc::default());
    assert_eq!(poll(&mut waiter, &first), Poll::Pending);
    assert_eq!(poll(&mut waiter, &second), Poll::Pending);

    signal.wake(Ok(()));
    assert_eq!((first.0.load(SeqCst), second.0.load(SeqCst)), (0, 1));
    assert_eq!(poll(&mut waiter, &second), Poll::Ready(Ok(())));
}

#[test]
fn a_result_that_comes_early_outlasts_the_signal() {
    let (mut waiter, signal) = Waiter::new();
    signal.wake(Ok(()));
    drop(signal);
    assert_eq!(poll(&mut waiter, &Arc::default()), Poll::Ready(Ok(())));
}

#[test]
fn a_dropped_signal_wakes_with_an_error() {
    let (mut waiter, signal) = Waiter::new();
    let task = Arc::default();
    assert_eq!(poll(&mut waiter, &task), Poll::Pending);
    drop(signal);
    assert_eq!(task.0.load(SeqCst), 1);
    assert_eq!(
        poll(&mut waiter, &task),
        Poll::Ready(Err(ErrorKind::ConnectionAborted))
    );
}

#[tokio::test]
async fn wait_for_prefers_a_result_to_the_timer() {
    assert_eq!(wait_for(Duration::ZERO, ready(Ok(7))).await.unwrap(), 7);
}

#[tokio::test]
async fn wait_for_ends_idle_work() {
    let idle = pending::<io::Result<()>>();
    let error = guard(wait_for(Duration::from_millis(1), idle))
        .await
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TimedOut);
}

#[tokio::test]
async fn wait_for_ends_busy_work() {
    let busy = async {
        loop {
            tokio::task::coop::consume_budget().await;
        }
    };
    let result: io::Result<()> = guard(wait_for(Duration::from_millis(1), busy)).await;
    assert_eq!(result.unwrap_err().kind(), ErrorKind::TimedOut);
}
