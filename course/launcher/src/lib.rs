//! Everything that the six binaries need and that is not their lesson: the command line, an
//! [`Output`] that judges the response on its way to stdout, the exit code, and the deadlines.
//! The [`traced`] wrapper and the watchdog thread are the lens's.
//!
//! The launcher never builds a runtime for a step and never polls its futures: each `main.rs` does
//! that in plain view.

mod args;
mod console;
mod framing;
mod hang;
mod judge;
mod output;
mod programs;
mod target;
mod trace;

pub use framing::status;
pub use judge::{Judge, Verdict};
pub use lens::traced;
pub use output::Output;
pub use programs::{draft, print_line, run, wget};
pub use target::Target;
pub use test_server::Server;
