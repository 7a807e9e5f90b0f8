//! What happened in a run of a tokio program, and why it stopped.
//!
//! Put `#[lens::watch]` on `main` or on a test, and run it with `cargo lens run` or
//! `cargo lens test`. Under any other command the attribute does nothing.
//!
//! A run leaves a [`Recording`]: its last [`Event`]s, and a [`Report`] on the tasks that had not
//! finished. The course's launcher and checker switch the recorder on themselves, with `start`.

mod event;
mod recording;
mod report;
mod spy;
#[cfg(feature = "timeline")]
pub mod timeline;
#[cfg(feature = "tools")]
pub mod tools;

pub use event::{Cause, Event, MAIN, Place};
pub use recording::{FILE_VARIABLE, ROOT_VARIABLE, Recording};
pub use report::{Diagnosis, Report, Unfinished};
pub use spy::{Spy, Use};

#[cfg(feature = "record")]
mod explain;
#[cfg(feature = "record")]
mod record;
#[cfg(feature = "record")]
mod session;
#[cfg(feature = "record")]
mod stack;
#[cfg(feature = "watch")]
mod watch;
#[cfg(feature = "record")]
mod watchdog;

#[cfg(feature = "watch")]
pub use {
    lens_macros::watch, record::awaited::Awaited, record::subscriber::layer, watch::Watching,
    watch::in_place,
};
#[cfg(feature = "record")]
pub use {
    record::notes::{latest_notes, note},
    record::state::{OnEvent, Options},
    record::traced::traced,
    session::{finish, report},
    watchdog::{look_closer, start, watchdog},
};
