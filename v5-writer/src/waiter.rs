//! A callback knows when something has happened, but only a future can be awaited. This pair joins
//! the two: the callback holds the `Signal`, and the task that wants to know awaits the `Waiter`.

use std::io::{self, ErrorKind};
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};

use tracing::trace;

use crate::shared::{copy_error, lock};

#[derive(Debug, Default)]
struct State {
    woken: bool,
    error: Option<io::Error>,
    waker: Option<Waker>,
}

/// A future that is ready once its [`Signal`] has been woken.
///
/// Unlike most futures, it can be awaited again, through `&mut`. Each wait takes up the wakes so
/// far. An error comes after those, and then ends every wait.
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

    /// The error, if there has been one. This does not wait.
    pub fn check(&self) -> io::Result<()> {
        match &lock(&self.0).error {
            Some(error) => Err(copy_error(error)),
            None => Ok(()),
        }
    }
}

impl Future for Waiter {
    type Output = io::Result<()>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        // Check and store under one lock, or a wake could slip in between and find no waker.
        let mut state = lock(&self.0);
        if state.woken {
            state.woken = false;
            return Poll::Ready(Ok(()));
        }
        if let Some(error) = &state.error {
            return Poll::Ready(Err(copy_error(error)));
        }
        // Replace the waker on every poll: the future may have moved to another task.
        state.waker = Some(cx.waker().clone());
        trace!("Pending");
        Poll::Pending
    }
}

impl Signal {
    /// Ends the current wait with `result`, or the next wait if none has begun.
    pub fn wake(&self, result: io::Result<()>) {
        let mut state = lock(&self.0);
        match result {
            _ if state.error.is_some() => return,
            Ok(()) => state.woken = true,
            Err(error) => state.error = Some(error),
        }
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
