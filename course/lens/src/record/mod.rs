//! The recorder: it notes what tasks do, and what is done with their wakers.

#[cfg(feature = "watch")]
pub(crate) mod awaited;
mod here;
mod life;
mod listen;
pub(crate) mod log;
pub(crate) mod notes;
mod operations;
pub(crate) mod state;
pub(crate) mod subscriber;
pub(crate) mod task;
pub(crate) mod traced;
mod wakers;
