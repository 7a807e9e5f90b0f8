//! What the chapters after v6 share: v6's client as one call, and a server for it to talk to.

mod fetch;
mod hello;
mod server;

pub use fetch::fetch;
pub use hello::hello;
pub use server::{Limits, listen, serve};
