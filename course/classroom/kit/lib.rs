//! The probe, together with the crates that an answer may use. As one shared library, they leave
//! the linker next to nothing to do for each answer.

#[cfg(feature = "crates")]
pub use probe::*;
#[cfg(feature = "crates")]
use {bytes as _, futures as _, pin_project_lite as _, tokio as _, tokio_util as _, tracing as _};
