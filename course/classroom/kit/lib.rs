//! The crates that an answer and its checks are linked against. The checker builds them once.

#[cfg(feature = "crates")]
pub use {bytes, futures, pin_project_lite, probe, tokio, tokio_util, tracing};
