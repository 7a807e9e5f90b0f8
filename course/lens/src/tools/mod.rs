//! What `cargo lens`, `cargo book` and `cargo class` share.

pub mod cargo;
pub mod child;
#[cfg(feature = "targets")]
mod single_file;
pub mod source;
pub mod steps;
#[cfg(feature = "targets")]
pub mod target;
