//! Stands in for a step's shared.rs, so that a diagnosis gives the line that called `lock`.

use std::sync::{Mutex, MutexGuard, PoisonError};

#[allow(dead_code)]
mod original;
#[allow(unused_imports)]
pub use original::*;

#[track_caller]
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
