//! What an exercise's `checks.rs` is written with.
//!
//! A check is a plain function. It drives the learner's code with a [`Task`] that is polled by
//! hand, a scripted [`Peer`] or [`Jobs`] on a paused clock, none of which depends on timing. The
//! first thing that goes wrong ends the process with a [`Mistake`] and the events that led to it.

mod expect;
mod harness;
mod jobs;
mod mistake;
mod peer;
mod report;
mod runtime;
mod sink;
mod task;
mod trace;
mod waker;

pub use expect::{Text, expect, expect_bytes, expect_eq, expect_error, expect_ok, expect_same};
#[doc(hidden)]
pub use harness::main;
pub use jobs::{Gate, Job, Jobs};
pub use mistake::Mistake;
pub use peer::{Peer, Socket};
pub use report::{fail, note};
pub use runtime::{on_sockets, simulate, with_server};
pub use sink::Sink;
pub use task::Task;
pub use test_server;
#[doc(hidden)]
pub use waker::about_to_lock;

use std::sync::{Mutex, MutexGuard};

/// Lists an exercise's checks, in the order they run, and the function that `cargo class run`
/// calls. Learners read a check's name as a sentence, so make it a claim.
#[macro_export]
macro_rules! exercise {
    (checks: [$($check:ident),+ $(,)?] $(, demo: $demo:ident)? $(,)?) => {
        pub fn main() {
            // A check does not wait for the demo's code to be generated.
            #[cfg(not(demo))]
            $crate::main(&[$((stringify!($check), $check)),+], &[]);
            #[cfg(demo)]
            $crate::main(&[$((stringify!($check), $check)),+], &[$($demo)?]);
        }
    };
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("the first panic ends the process")
}
