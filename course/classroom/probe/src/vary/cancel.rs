//! Cancels a call at each `Pending` in turn, as a timeout would, and makes it again.

use std::future::poll_fn;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use tokio::task::coop::{has_budget_remaining, poll_proceed};

use super::choice::{blame, choose, strikes};
use crate::Mistake::CancelUnsafe;

/// More than tokio gives a task. Where there is no budget at all, using it up has to end somewhere.
const ANY_BUDGET: usize = 1000;

/// Awaits `call()`. In later runs it drops that future at each `Pending` in turn, also at those that
/// come only when tokio's budget runs out, and calls again. A wrong result is then `cancel-unsafe`.
pub async fn with_each_cancellation<T>(mut call: impl AsyncFnMut() -> T) -> T {
    loop {
        let mut future = pin!(call());
        let attempt = poll_fn(|cx| {
            let doom = doom();
            match (future.as_mut().poll(cx), doom) {
                (Poll::Pending, Some(disturbance)) => {
                    blame(CancelUnsafe, disturbance);
                    Poll::Ready(None)
                }
                (poll, _) => poll.map(Some),
            }
        });
        if let Some(output) = attempt.await {
            return output;
        }
    }
}

/// Whether the coming poll is the future's last, and why.
fn doom() -> Option<&'static str> {
    strikes().then(|| match choose(4) {
        0 => "the call is dropped while it waits, and made again",
        units => {
            leave_budget(units - 1);
            "tokio's budget runs out, and the call is dropped at that `.await` and made again"
        }
    })
}

fn leave_budget(units: usize) {
    let mut cx = Context::from_waker(Waker::noop());
    let mut spent = Vec::new();
    while has_budget_remaining()
        && spent.len() < ANY_BUDGET
        && let Poll::Ready(unit) = poll_proceed(&mut cx)
    {
        spent.push(unit);
    }
    // A unit that is dropped without progress is given back.
    (0..units).for_each(|_| drop(spent.pop()));
    spent.iter().for_each(|unit| unit.made_progress());
}
