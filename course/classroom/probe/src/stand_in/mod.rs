//! What takes the place of std's locks and of `thread::sleep` in an answer. Each does what the
//! original does, and tells the probe.

mod held;
mod locks;
mod nap;

pub(crate) use held::{At, held_locks};
pub use locks::{Mutex, MutexGuard, RwLock, RwLockReadGuard, RwLockWriteGuard};
pub(crate) use nap::napping;
pub use nap::{park_timeout, sleep};
