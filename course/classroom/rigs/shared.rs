//! Stands in for a step's shared.rs, so that a check can cut in between two calls of `lock`.

use std::sync::{Mutex, MutexGuard};

mod original;
pub use original::*;

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    probe::about_to_lock();
    original::lock(mutex)
}
