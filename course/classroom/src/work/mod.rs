//! The learner's work folder, and the commands that act on it. It builds on `checking`.

mod added;
pub mod commands;
pub mod folder;
pub mod learner;
pub mod prepare;
mod progress;
mod project;
pub mod watch;
