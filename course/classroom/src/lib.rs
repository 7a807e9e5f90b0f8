//! The course's exercises, for `cargo class` and `cargo book`. It is no library for others.

#[doc(hidden)]
pub mod content;
#[doc(hidden)]
pub mod files;
