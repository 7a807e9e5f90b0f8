//! A runtime for one thread, with no tokio in it. The executor polls the tasks that were woken.
//! When there are none it sleeps in the reactor, until a socket is ready or a timer is due.
//!
//! ```
//! use std::time::Duration;
//!
//! let answer = mio_runtime::block_on(async |runtime| {
//!     runtime.sleep(Duration::from_millis(1)).await;
//!     42
//! })?;
//! assert_eq!(answer, 42);
//! # std::io::Result::Ok(())
//! ```

mod executor;
mod reactor;
mod socket;
mod timer;

pub use executor::{Runtime, block_on};
pub use socket::Socket;
