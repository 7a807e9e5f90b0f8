//! Polls one call by hand, and lets the seed decide what happens between two polls.

use std::io::{self, ErrorKind};
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::task::{Context, Poll, Wake, Waker};
use std::time::Duration;

use proofs::Rng;
use tokio::runtime::{Builder, Handle};
use tokio::task::coop::{has_budget_remaining, poll_proceed};
use tokio::task::yield_now;
use tokio::time::{sleep, timeout};

use crate::socket::Peer;

/// How long a connection that is ending waits for its peer.
pub const LINGER: Duration = Duration::from_secs(30);

/// What a poll gave, in a form that can be compared.
pub type Outcome<T> = Poll<Result<T, ErrorKind>>;

/// Knows what one call should do, and plays the peer while it runs.
pub trait Model {
    type Output;

    /// Lets the peer do one thing of the seed's choosing.
    fn peer_acts(&mut self, rng: &mut Rng);

    /// Checks the result of a poll. A call that was out of budget may be `Pending` for no other reason.
    fn polled(&mut self, outcome: &Outcome<Self::Output>, may_have_yielded: bool);

    /// Checks that the call has reason to be asleep, now that no task has anything left to do.
    fn stalled(&self);

    /// Checks that the call had reason to be woken.
    fn woken(&self) {}
}

/// Runs one case on a runtime of its own, and checks that it leaves nothing behind.
pub fn simulate(mut rng: Rng, case: impl AsyncFnOnce(Rng, &Peer)) {
    let mut runtime = Builder::new_current_thread();
    // With this interval, a `yield_now` gives the connection task exactly one poll.
    runtime.enable_time().start_paused(true).event_interval(1);
    runtime.build().expect("a runtime").block_on(async {
        let peer = Peer::listen(rng.fork());
        // On the paused clock, this limit is reached as soon as the case can only wait.
        let finished = timeout(100 * LINGER, case(rng, &peer)).await;
        finished.expect("the case hangs");
        sleep(LINGER).await;
        until_idle().await;
        assert!(peer.wire().closed, "the socket is left open");
        assert_eq!(Handle::current().metrics().num_alive_tasks(), 0);
    });
}

/// A paused clock moves only when every task is waiting, so this sleep takes no real time.
pub async fn until_idle() {
    sleep(Duration::from_millis(1)).await;
}

/// Lets the peer act or not, and the connection task run for a while or not at all.
pub async fn meanwhile(rng: &mut Rng, model: &mut impl Model) {
    while rng.bool() {
        match rng.u8(..5) {
            0 | 1 => model.peer_acts(rng),
            2 | 3 => yield_now().await,
            _ => until_idle().await,
        }
    }
}

/// Polls `call` until it is ready, or drops it at a `Pending` and returns `None`.
pub async fn run_or_cancel<M: Model>(
    rng: &mut Rng,
    model: &mut M,
    call: impl Future<Output = io::Result<M::Output>>,
) -> Option<Result<M::Output, ErrorKind>> {
    let mut call = pin!(call);
    let patience = proofs::pick(rng, &[1, 3, 30]);
    loop {
        // tokio's budget is one more source of `Pending`, even for a call that need not wait.
        let starved = rng.u8(..8) == 0 || !has_budget_remaining();
        if starved {
            spend_budget(rng.bool());
        }
        // A new waker for each poll, as if the call had moved to another task.
        let alarm = Arc::new(Alarm::default());
        let waker = alarm.clone().into();
        let poll = call.as_mut().poll(&mut Context::from_waker(&waker));
        let outcome = poll.map_err(|error| error.kind());
        let may_have_yielded = starved && outcome.is_pending();
        model.polled(&outcome, may_have_yielded);
        if let Poll::Ready(result) = outcome {
            return Some(result);
        }

        // Mostly wait for the wake, but an executor may also poll without one.
        while !alarm.0.load(SeqCst) && rng.u8(..8) > 0 {
            meanwhile(rng, model).await;
            if rng.bool() {
                until_idle().await;
                if !alarm.0.load(SeqCst) {
                    model.stalled();
                }
            }
        }
        if alarm.0.load(SeqCst) && !may_have_yielded {
            model.woken();
        }
        if rng.u8(..patience) == 0 {
            return None;
        }
    }
}

/// Uses up the task's budget, or all of it but one operation.
fn spend_budget(keep_one: bool) {
    let mut cx = Context::from_waker(Waker::noop());
    while let Poll::Ready(unit) = poll_proceed(&mut cx) {
        if keep_one && !has_budget_remaining() {
            // A unit that has made no progress goes back when it is dropped.
            return;
        }
        unit.made_progress();
    }
}

#[derive(Default)]
struct Alarm(AtomicBool);

impl Wake for Alarm {
    fn wake(self: Arc<Self>) {
        self.0.store(true, SeqCst);
    }
}
