//! What happened in a run of a tokio program, and why it stopped.
//!
//! A run leaves a [`Recording`]: its last [`Event`]s, and a [`Report`] on the tasks that had not
//! finished.

mod event;
mod recording;
mod report;
mod spy;
#[cfg(feature = "timeline")]
pub mod timeline;
#[cfg(feature = "tools")]
pub mod tools;

pub use event::{Cause, Event, MAIN, Place};
pub use recording::{FILE_VARIABLE, Recording};
pub use report::{Diagnosis, Report, Unfinished};
pub use spy::{Spy, Use};
