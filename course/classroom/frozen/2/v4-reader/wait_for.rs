//! A peer that never answers would keep us waiting for ever. A timeout is a future that polls two
//! others, the work and a timer, and ends with whichever is ready first.

use std::io::{self, ErrorKind::TimedOut};
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::task::coop::{Unconstrained, unconstrained};
use tokio::time::{Sleep, sleep};

/// Gives `work` until `limit` from now. After that the result is [`TimedOut`], and
/// `work` is cancelled by being dropped.
pub fn wait_for<T, F: Future<Output = io::Result<T>>>(limit: Duration, work: F) -> WaitFor<F> {
    // tokio gives a task a budget of operations for each poll. Busy work could use it all up, every
    // time, so the timer must not depend on it.
    let timer = unconstrained(sleep(limit));
    WaitFor { work, timer }
}

pin_project_lite::pin_project! {
    // A future may point into itself, so once pinned it must not move. `project` turns a pin of
    // this struct into pins of the marked fields, which passes that promise on to both.
    pub struct WaitFor<F> {
        #[pin]
        work: F,
        #[pin]
        timer: Unconstrained<Sleep>,
    }
}

impl<T, F: Future<Output = io::Result<T>>> Future for WaitFor<F> {
    type Output = io::Result<T>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let this = self.project();
        // The work goes first, so that a result which is already there is not thrown away.
        if let Poll::Ready(result) = this.work.poll(cx) {
            return Poll::Ready(result);
        }
        // Both get the same `cx`, so either of them can wake the task.
        this.timer.poll(cx).map(|()| Err(TimedOut.into()))
    }
}
