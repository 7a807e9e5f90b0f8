//! The waiter's real source on loom's locks. loom runs each claim under every interleaving of its
//! threads, and reports a wait that nothing ends as a deadlock.

// The same claims are made of three waiters.
#![allow(clippy::duplicate_mod)]

mod v3;
mod v4;
mod v5;

/// What the copies import in place of `std::sync`.
mod sync {
    pub use std::sync::PoisonError;

    pub use loom::sync::*;
}
