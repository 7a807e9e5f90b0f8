//! Polls a future by hand and holds it to the contract of `Future::poll`.
//!
//! Every poll brings a new waker, as if the future had moved to another task. Spurious wakes are
//! legal, so a future that wakes itself is simply polled again, up to a point.

use std::cell::Cell;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, mpsc};
use std::task::Context;
use std::thread;
use std::time::Duration;

use tokio::task::coop::unconstrained;

use crate::Mistake::{
    EarlyReady, LostWaker, MissedWake, RegisterRace, SelfWakes, StaleWaker, WrongResult,
};
use crate::waker::{Hook, Spy, ambush};
use crate::{fail, note};

/// Counts what the scripted peers have done. Wakes with input between them are no busy loop.
pub(crate) static INPUT: AtomicUsize = AtomicUsize::new(0);

/// A future under examination. Dropping the task cancels it.
pub struct Task<'a, T> {
    poller: Poller<'a>,
    output: Rc<Cell<Option<T>>>,
}

impl<'a, T: 'a> Task<'a, T> {
    /// Takes the future, which the events will call `name`, and does not poll it yet.
    pub fn new(name: &str, future: impl Future<Output = T> + 'a) -> Self {
        let output = Rc::new(Cell::new(None));
        let slot = output.clone();
        let poller = Poller {
            name: name.to_owned(),
            // tokio's budget would add a `Pending` that depends on what ran before.
            future: Box::pin(unconstrained(async move { slot.set(Some(future.await)) })),
            spies: Vec::new(),
        };
        Self { poller, output }
    }

    /// Polls until the future is ready or at rest. At rest, it must hold the latest waker.
    pub fn poll(&mut self) -> Option<T> {
        self.poller.settle();
        self.output.take()
    }

    /// The future must wait, however often it is polled, since `reason` ("nothing has arrived").
    pub fn expect_pending(&mut self, reason: &str) {
        self.poller.expect_pending(reason);
    }

    /// The future must finish with no further help, since `reason`.
    pub fn expect_ready(mut self, reason: &str) -> T {
        self.poller.expect_ready(reason);
        self.output.take().expect("the future has finished")
    }

    /// The future was waiting, and now `event` has happened: it must have been woken, and finish.
    pub fn expect_woken(mut self, event: &str) -> T {
        self.poller.expect_woken(event);
        self.output.take().expect("the future has finished")
    }

    /// Runs `event` on another thread at the worst moment: after the future has looked, and before
    /// it has stored its waker.
    pub fn race(mut self, event: impl FnOnce() + Send + 'static) -> T {
        self.poller.race(Box::new(event));
        self.output.take().expect("the future has finished")
    }
}

/// The part of a task that is not generic, and so is not compiled again for every answer.
struct Poller<'a> {
    name: String,
    future: Pin<Box<dyn Future<Output = ()> + 'a>>,
    spies: Vec<Arc<Spy>>,
}

impl Poller<'_> {
    fn poll(&mut self) -> bool {
        let number = self.spies.len() + 1;
        let (spy, waker) = Spy::new(number);
        let poll = self.future.as_mut().poll(&mut Context::from_waker(&waker));
        drop(waker);
        let outcome = match (poll.is_ready(), spy.fired(), spy.is_kept()) {
            (true, ..) => "Ready",
            (_, true, _) => "Pending, and already woken",
            (.., true) => "Pending, and the waker is kept",
            _ => "Pending, and the waker is not kept",
        };
        let name = &self.name;
        note(&format!("poll `{name}` with waker {number}: {outcome}"));
        self.spies.push(spy);
        poll.is_ready()
    }

    fn latest(&self) -> &Arc<Spy> {
        self.spies.last().expect("the future has been polled")
    }

    fn settle(&mut self) -> bool {
        let mut idle_wakes = 0;
        loop {
            let input = INPUT.load(SeqCst);
            if self.poll() {
                return true;
            } else if !self.latest().fired() {
                break;
            }
            idle_wakes = if INPUT.load(SeqCst) == input {
                idle_wakes + 1
            } else {
                0
            };
            if idle_wakes == 100 {
                let detail = "It woke itself 100 times in a row, and nothing had happened.";
                fail(SelfWakes, detail);
            }
        }
        if !self.latest().is_kept() {
            let (name, latest) = (&self.name, self.latest().number);
            match self.spies.iter().find(|spy| spy.is_kept()) {
                Some(old) => {
                    let old = old.number;
                    let detail =
                        format!("`{name}` was given waker {latest}, but holds waker {old}.");
                    fail(StaleWaker, &detail)
                }
                None => fail(LostWaker, &format!("`{name}` waits, and holds no waker.")),
            }
        }
        false
    }

    fn expect_pending(&mut self, reason: &str) {
        if (0..3).any(|_| self.settle()) {
            let detail = format!("`{}` finished, although {reason}.", self.name);
            fail(EarlyReady, &detail);
        }
    }

    fn expect_ready(&mut self, reason: &str) {
        if !self.settle() {
            let detail = format!("`{}` is still waiting, although {reason}.", self.name);
            fail(WrongResult, &detail);
        }
    }

    fn expect_woken(&mut self, event: &str) {
        let woken = self.latest().fired();
        if !woken {
            note("no wake has come, so the checker polls unasked");
        }
        self.expect_ready(event);
        if !woken {
            let name = &self.name;
            let detail = format!("`{name}` could go on, since {event}, but was not woken.");
            fail(MissedWake, &detail);
        }
    }

    fn race(&mut self, event: Hook) {
        let (start, started) = mpsc::channel::<()>();
        let (report, progress) = mpsc::channel();
        let other_thread = thread::spawn(move || {
            let _ = started.recv();
            let _ = report.send(());
            event();
        });
        let cut_in = move || {
            drop(start);
            let _ = progress.recv();
            // If the future holds its lock, as it should, the other thread cannot finish yet. Many
            // short waits last longer on a busy machine, where that thread needs longer too.
            for _ in 0..20 {
                let _ = progress.recv_timeout(Duration::from_millis(1));
            }
        };
        let ready = ambush(Box::new(cut_in), || self.poll());
        other_thread.join().expect("a panic ends the process");
        if !ready {
            if !self.latest().fired() {
                let detail = "The event came between the look and the storing of the waker.";
                fail(RegisterRace, detail);
            }
            self.expect_ready("the other thread has finished");
        }
    }
}
