//! v5 and v6 under load: many connections, and more bytes than may be held in memory.
//!
//! Descriptors and resident memory are read from `/proc`, so on other systems there are no tests.

#[cfg(target_os = "linux")]
mod loads;
#[cfg(target_os = "linux")]
mod process;
