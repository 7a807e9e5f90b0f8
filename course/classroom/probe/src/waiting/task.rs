//! Polls a future by hand and holds it to the contract of `Future::poll`.
//!
//! Every poll brings a new waker, as if the future had moved to another task. Spurious wakes are
//! legal, so a future that wakes itself is simply polled again, up to a point.

use std::cell::Cell;
use std::rc::Rc;

use super::poller::{Outcome, Poller};
use crate::Mistake::{self, EarlyReady, EarlyWake, MissedWake, RegisterRace, WrongResult};
use crate::vary::race::{Side, interleave};
use crate::{fail, note};

/// A future under examination. Dropping the task cancels it.
pub struct Task<'a, T> {
    poller: Poller<'a>,
    output: Rc<Cell<Option<T>>>,
}

impl<'a, T: 'a> Task<'a, T> {
    /// Takes the future, which the events will call `name`, and does not poll it yet.
    #[track_caller]
    pub fn new(name: &str, future: impl Future<Output = T> + 'a) -> Self {
        let output = Rc::new(Cell::new(None));
        let slot = output.clone();
        let poller = Poller::new(name, Box::pin(async move { slot.set(Some(future.await)) }));
        Self { poller, output }
    }

    /// Polls until the future is ready or at rest. At rest, it must hold the latest waker and no
    /// lock.
    pub fn poll(&mut self) -> Option<T> {
        self.poller.settle();
        self.output.take()
    }

    /// The future must wait, however often it is polled, since `reason` ("nothing has arrived").
    pub fn expect_pending(&mut self, reason: &str) {
        self.expect_pending_or(EarlyReady, reason);
    }

    /// The same, where the check knows what `mistake` it would be to finish.
    pub fn expect_pending_or(&mut self, mistake: Mistake, reason: &str) {
        self.poller.expect_pending(mistake, reason);
    }

    /// The future must finish with no further help, since `reason`.
    pub fn expect_ready(mut self, reason: &str) -> T {
        self.poller.expect_ready(reason);
        self.finish()
    }

    /// The future was waiting, and now `event` has happened: it must have been woken, and finish.
    pub fn expect_woken(mut self, event: &str) -> T {
        self.poller.expect_woken(event);
        self.finish()
    }

    /// The future was waiting, and now `event` has happened: it must have been woken.
    pub fn expect_wake(&self, event: &str) {
        if !self.poller.is_woken() {
            self.poller.fail_unwoken(MissedWake, event);
        }
    }

    /// Runs the future to its end. Whenever it waits, `next` makes something happen, or returns
    /// false if nothing is left. Then it should have finished, since `reason`.
    pub fn drive(mut self, reason: &str, mut next: impl FnMut() -> bool) -> T {
        self.poller.drive(reason, &mut next);
        self.finish()
    }

    /// Polls while another thread runs `event`, which lets the future finish. The check is run for
    /// each order of the two, as with [`race`](crate::race).
    pub fn race(mut self, event: impl FnOnce() + Send) -> T {
        self.poller.race(Box::new(event));
        self.finish()
    }

    fn finish(self) -> T {
        self.output.take().expect("the future has finished")
    }
}

impl Poller<'_> {
    fn expect_pending(&mut self, mistake: Mistake, reason: &str) {
        if (0..3).any(|_| self.settle()) {
            let detail = format!("`{}` finished, although {reason}.", self.name);
            fail(mistake, &detail);
        }
    }

    fn expect_ready(&mut self, reason: &str) {
        self.drive(reason, &mut || false);
    }

    fn expect_woken(&mut self, event: &str) {
        let woken = self.is_woken();
        if !woken {
            note("no wake has come, so the checker polls unasked");
        }
        self.expect_ready(event);
        if !woken {
            self.fail_unwoken(MissedWake, event);
        }
    }

    fn drive(&mut self, reason: &str, next: &mut dyn FnMut() -> bool) {
        let mut woken = true;
        while !self.settle() {
            if !next() {
                let detail = format!("`{}` is still waiting, although {reason}.", self.name);
                fail(WrongResult, &detail);
            }
            woken = self.is_woken();
        }
        if !woken {
            self.fail_unwoken(MissedWake, reason);
        }
    }

    fn race(&mut self, event: Box<dyn FnOnce() + Send + '_>) {
        let (mut outcome, name) = (Outcome::AtRest, format!("the poll of `{}`", self.name));
        let poll = Box::new(|| {
            outcome = self.step();
            if outcome != Outcome::Ready {
                self.expect_latest_waker();
            }
        });
        let interrupted = interleave([&name, "the side that wakes"], poll, event);
        if outcome != Outcome::Ready {
            let (woken, event) = (self.is_woken(), "the other thread has finished");
            self.expect_ready(event);
            let mistake = match interrupted {
                _ if woken => return,
                Some(Side::Here) => RegisterRace,
                Some(Side::There) => EarlyWake,
                None => MissedWake,
            };
            self.fail_unwoken(mistake, event);
        }
    }

    fn fail_unwoken(&self, mistake: Mistake, event: &str) -> ! {
        let name = &self.name;
        let detail =
            format!("`{name}` could go on, since {event}, but no wake followed its last poll.");
        fail(mistake, &detail)
    }
}
