//! What comes up whenever two tasks share state.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks `mutex`, even if a panic has poisoned it: we change nothing by halves under a lock.
///
/// This is std's mutex, not tokio's, because no guard is ever held across an `.await`.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// `io::Error` is not `Clone`, yet one failure may have to be reported many times.
pub fn copy_error(error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), error.to_string())
}
