//! What an exercise's `checks.rs` is written with.
//!
//! A check is a plain function. It drives the learner's code with a [`Task`] that is polled by
//! hand, a scripted [`Peer`] or [`Jobs`] on a paused clock, none of which depends on timing. The
//! first thing that goes wrong ends the process with a [`Mistake`] and the events that led to it.
//!
//! A check is run once for each path through its choices. [`any`], [`around`], [`any_split`],
//! [`what_if`], [`with_each_failure`], [`with_each_cancellation`] and [`race`] each offer some.

mod expect;
mod harness;
mod mistake;
mod report;
mod scripted;
#[doc(hidden)]
pub mod stand_in;
mod trial;
mod vary;
mod waiting;
mod watching;

pub use expect::{Text, expect, expect_bytes, expect_eq, expect_error, expect_ok, expect_same};
#[doc(hidden)]
pub use harness::main;
pub use mistake::Mistake;
pub use report::{fail, note};
pub use scripted::host::{Call, Host};
pub use scripted::jobs::{Gate, Job, Jobs};
pub use scripted::peer::Peer;
pub use scripted::sink::Sink;
pub use scripted::socket::Socket;
pub use test_server;
pub use trial::{Trial, show_trials, test_accepts, test_catches};
pub use vary::cancel::with_each_cancellation;
pub use vary::choice::{any, what_if};
pub use vary::failure::{fallible, with_each_failure};
pub use vary::race::race;
pub use vary::sizes::{any_split, around, pattern};
pub use waiting::hold::{Hold, hold_back};
pub use waiting::runtime::{on_sockets, simulate, with_server};
pub use waiting::task::Task;
pub use waiting::watchdog::if_stuck;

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
