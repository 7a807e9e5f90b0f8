//! Runs an answer's futures, and sees that they wait as they should: asleep, and not for ever.

pub(crate) mod hold;
mod poller;
mod rest;
pub(crate) mod runtime;
pub(crate) mod task;
pub(crate) mod watchdog;
