//! The checker passes this crate to rustc as `--extern std`, so an answer's own `Mutex` is one at
//! which another thread can cut in. An answer that does not build with it, such as one that hands a
//! guard to a `Condvar`, is checked with the real `std`.

pub use std::*;

/// `std::sync`, with the probe's locks.
pub mod sync {
    pub use probe::stand_in::{Mutex, MutexGuard, RwLock, RwLockReadGuard, RwLockWriteGuard};
    pub use std::sync::*;
}

/// `std::thread`, with the probe's `sleep` and `park_timeout`.
pub mod thread {
    pub use probe::stand_in::{park_timeout, sleep};
    pub use std::thread::*;
}
