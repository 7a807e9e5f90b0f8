//! The part of a [`Task`](crate::Task) that is not generic, and so is compiled only once.
//!
//! Outside a runtime it polls on one of its own, with a paused clock. After each `Pending` it lets
//! spawned tasks run and a day go by there, which a future that really waits does not notice.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::{LazyLock, Mutex};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use lens::{Spy, Use};
use tokio::runtime::{Builder, Handle, Runtime};
use tokio::task::coop::{has_budget_remaining, unconstrained};
use tokio::time::{Instant, timeout};

use super::runtime::A_DAY;
use super::watchdog::Watched;
use crate::Mistake::{BusyWait, LockAcrossAwait, LostWaker, SelfWakes, StaleWaker};
use crate::scripted::inputs;
use crate::stand_in::held_locks;
use crate::vary::race::crossing;
use crate::{fail, lock, note};

/// Spurious wakes are legal, but not this many in a row.
const MOST_IDLE_WAKES: usize = 100;
/// A yield looks like a wake from another task, and tasks may have much to tell each other.
const MOST_YIELDS: usize = 5000;

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
    let mut builder = Builder::new_current_thread();
    let runtime = builder.enable_time().start_paused(true).build();
    runtime.expect("a runtime can be built")
});

/// What drives that runtime, and wants to hear of a wake.
static LISTENER: Mutex<Option<Waker>> = Mutex::new(None);

fn observe(waker: usize, used: Use) {
    match used {
        Use::Clone(_) => crossing(format_args!("while it clones the waker")),
        Use::Wake => {
            note(&format!("waker {waker} is woken"));
            lock(&LISTENER).iter().for_each(Waker::wake_by_ref);
            crossing(format_args!("right after its wake"));
        }
        Use::Drop(_) => {}
    }
}

/// How a poll ended, and what woke the future after it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    Ready,
    AtRest,
    WokeItself,
    OutOfBudget,
    /// By a yield or another task, or by a timer after this long.
    Woken(Duration),
}

pub(super) struct Poller<'a> {
    pub name: String,
    future: Pin<Box<dyn Future<Output = ()> + 'a>>,
    spies: Vec<Spy>,
}

impl<'a> Poller<'a> {
    #[track_caller]
    pub fn new(name: &str, future: Pin<Box<dyn Future<Output = ()> + 'a>>) -> Self {
        Self {
            name: name.to_owned(),
            future: Box::pin(lens::traced(future)),
            spies: Vec::new(),
        }
    }

    /// Polls until the future is ready, which gives true, or at rest with the latest waker.
    pub fn settle(&mut self) -> bool {
        let (mut idle_wakes, mut slept, mut earlier) = (0, Duration::ZERO, inputs());
        loop {
            // Input counts from the step before, in whose wait a spawned task may have had some.
            let since = std::mem::replace(&mut earlier, inputs());
            let outcome = self.step();
            let idle = inputs() == since;
            match outcome {
                Outcome::Ready if idle && !slept.is_zero() => self.fail_by_the_clock(slept),
                Outcome::Ready => return true,
                Outcome::AtRest => break,
                Outcome::OutOfBudget => continue,
                Outcome::WokeItself => slept = Duration::ZERO,
                Outcome::Woken(after) => slept = after,
            }
            idle_wakes = if idle { idle_wakes + 1 } else { 0 };
            let most = match outcome {
                Outcome::Woken(Duration::ZERO) => MOST_YIELDS,
                _ => MOST_IDLE_WAKES,
            };
            if idle_wakes >= most {
                let (mistake, how) = match outcome {
                    Outcome::WokeItself => (SelfWakes, "woke itself".to_owned()),
                    _ if slept.is_zero() => (BusyWait, "yielded".to_owned()),
                    _ => (BusyWait, format!("slept for {slept:?} and looked again")),
                };
                let times = format!("{idle_wakes} times in a row, and nothing had happened");
                fail(mistake, &format!("`{}` {how} {times}.", self.name));
            }
        }
        self.expect_latest_waker();
        false
    }

    /// One poll, and the wait for a wake after it.
    pub fn step(&mut self) -> Outcome {
        if Handle::try_current().is_ok() {
            // The budget is the check's here, and what is left of it depends on what ran before.
            let mut outcome = Outcome::AtRest;
            let _ = pin!(unconstrained(async { outcome = self.poll() }))
                .poll(&mut Context::from_waker(Waker::noop()));
            return outcome;
        }
        let _watched = Watched::new(RUNTIME.handle());
        RUNTIME.block_on(async {
            match self.poll() {
                Outcome::AtRest if !has_budget_remaining() => match self.wake().await {
                    Outcome::Woken(Duration::ZERO) => Outcome::OutOfBudget,
                    other => other,
                },
                Outcome::AtRest => self.wake().await,
                other => other,
            }
        })
    }

    /// Whether the latest waker has been called, now that something has happened.
    pub fn is_woken(&self) -> bool {
        if !self.latest().fired() && Handle::try_current().is_err() {
            let (_watched, before) = (Watched::new(RUNTIME.handle()), inputs());
            // The news may have to pass through a task that the answer has spawned.
            if let Outcome::Woken(after) = RUNTIME.block_on(self.wake())
                && !after.is_zero()
                && inputs() == before
            {
                self.fail_by_the_clock(after);
            }
        }
        self.latest().fired()
    }

    fn poll(&mut self) -> Outcome {
        let (number, locks) = (self.spies.len() + 1, held_locks().len());
        let (spy, waker) = Spy::new(move |used| observe(number, used));
        let poll = self.future.as_mut().poll(&mut Context::from_waker(&waker));
        drop(waker);
        let (outcome, text) = match (poll.is_ready(), spy.fired(), spy.is_kept()) {
            (true, ..) => (Outcome::Ready, "Ready"),
            (_, true, _) => (Outcome::WokeItself, "Pending, and already woken"),
            (.., true) => (Outcome::AtRest, "Pending, and the waker is kept"),
            _ => (Outcome::AtRest, "Pending, and the waker is not kept"),
        };
        let name = &self.name;
        note(&format!("poll `{name}` with waker {number}: {text}"));
        if let (Poll::Pending, Some(place)) = (poll, held_locks().get(locks)) {
            let detail = format!("`{name}` waits, and still holds the lock from {place}.");
            fail(LockAcrossAwait, &detail);
        }
        self.spies.push(spy);
        outcome
    }

    async fn wake(&self) -> Outcome {
        let (spy, start) = (self.latest(), Instant::now());
        let fired = poll_fn(|cx| {
            *lock(&LISTENER) = Some(cx.waker().clone());
            if spy.fired() {
                Poll::Ready(())
            } else {
                Poll::Pending
            }
        });
        match timeout(A_DAY, fired).await {
            Ok(()) => Outcome::Woken(start.elapsed()),
            Err(_) => Outcome::AtRest,
        }
    }

    fn latest(&self) -> &Spy {
        self.spies.last().expect("the future has been polled")
    }

    pub fn expect_latest_waker(&self) {
        if self.latest().is_kept() || self.latest().fired() {
            return;
        }
        let (name, latest) = (&self.name, self.spies.len());
        match self.spies.iter().position(|spy| spy.is_kept()) {
            Some(index) => {
                let old = index + 1;
                let detail = format!("`{name}` was given waker {latest}, but holds waker {old}.");
                fail(StaleWaker, &detail)
            }
            None => fail(LostWaker, &format!("`{name}` waits, and holds no waker.")),
        }
    }

    fn fail_by_the_clock(&self, time: Duration) -> ! {
        let name = &self.name;
        let detail = format!("What ended the wait of `{name}` was a timer, after {time:?}.");
        fail(BusyWait, &detail)
    }
}
