//! A callback knows when something has happened, but only a future can be awaited. This pair joins
//! the two: the callback holds the `Signal`, and the task that wants to know awaits the `Waiter`.

use std::io::{self, ErrorKind};
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};

use tracing::trace;

#[derive(Debug, Default)]
struct State {
    result: Option<io::Result<()>>,
    waker: Option<Waker>,
}

/// A future that is ready once its [`Signal`] has been woken.
#[derive(Debug)]
pub struct Waiter(Arc<Mutex<State>>);

/// The half that wakes a [`Waiter`], from any thread.
#[derive(Debug)]
pub struct Signal(Arc<Mutex<State>>);

impl Waiter {
    /// Makes a waiter and the signal that wakes it.
    pub fn new() -> (Self, Signal) {
        let state = Arc::new(Mutex::new(State::default()));
        (Self(state.clone()), Signal(state))
    }
}

impl Future for Waiter {
    type Output = io::Result<()>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        // Check and store under one lock, or a wake could slip in between and find no waker.
        let mut state = lock(&self.0);
        if let Some(result) = state.result.take() {
            return Poll::Ready(result);
        }
        // Replace the waker on every poll: the future may have moved to another task.
        state.waker = Some(cx.waker().clone());
        trace!("Pending");
        Poll::Pending
    }
}

impl Signal {
    /// Ends the wait with `result`, even if it has yet to begin. Only the first result counts.
    pub fn wake(&self, result: io::Result<()>) {
        let mut state = lock(&self.0);
        state.result.get_or_insert(result);
        let waker = state.waker.take();
        // Unlock first: the woken task needs this lock, and another thread may run it at once.
        drop(state);
        if let Some(waker) = waker {
            trace!("wake");
            waker.wake();
        }
    }
}

impl Drop for Signal {
    // A task that panics drops its signal unused. Its waiter must not wait for ever.
    fn drop(&mut self) {
        self.wake(Err(ErrorKind::ConnectionAborted.into()));
    }
}

/// Locks `mutex`, even if a panic has poisoned it: we change nothing by halves under a lock.
///
/// This is std's mutex, not tokio's, because no guard is ever held across an `.await`.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
