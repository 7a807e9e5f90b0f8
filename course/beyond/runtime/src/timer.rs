//! A timer needs no thread, and nothing from the kernel. It is a waker in a sorted table, whose
//! first entry says how long the reactor may sleep.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::future::{pending, poll_fn};
use std::task::{Poll, Waker};
use std::time::{Duration, Instant};

use crate::executor::Runtime;

/// The number tells apart timers that are due at the same moment.
type Key = (Instant, u64);

#[derive(Debug, Default)]
pub struct Timers {
    waiting: RefCell<BTreeMap<Key, Waker>>,
    made: Cell<u64>,
}

impl Timers {
    pub fn until_next(&self) -> Option<Duration> {
        let (due, _) = *self.waiting.borrow().keys().next()?;
        Some(due.saturating_duration_since(Instant::now()))
    }

    pub fn wake_those_due(&self) {
        let mut waiting = self.waiting.borrow_mut();
        while let Some(first) = waiting.first_entry()
            && first.key().0 <= Instant::now()
        {
            first.remove().wake();
        }
    }
}

impl Runtime {
    /// Waits for `time`, counted from the first poll.
    pub async fn sleep(&self, time: Duration) {
        let Some(due) = Instant::now().checked_add(time) else {
            return pending().await;
        };
        let number = self.timers.made.replace(self.timers.made.get() + 1);
        let Entry(timers, key) = &Entry(&self.timers, (due, number));
        poll_fn(|cx| {
            if due <= Instant::now() {
                return Poll::Ready(());
            }
            timers.waiting.borrow_mut().insert(*key, cx.waker().clone());
            Poll::Pending
        })
        .await;
    }
}

/// Most timers are timeouts, which are cancelled. They must not pile up in the table.
struct Entry<'a>(&'a Timers, Key);

impl Drop for Entry<'_> {
    fn drop(&mut self) {
        self.0.waiting.borrow_mut().remove(&self.1);
    }
}
