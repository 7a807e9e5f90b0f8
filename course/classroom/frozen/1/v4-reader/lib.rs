//! Step 4: a [`Reader`] buffers what the protocol feeds it, so the bytes go back to the caller.
//!
//! ```
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> std::io::Result<()> {
//! let server = test_server::Server::start()?;
//! let session = v4_reader::ClientSession::new("127.0.0.1", server.port());
//!
//! // `/split` pauses after the head. One `read` would stop there; `read_to_end` has the loop.
//! let response = session.get("/split").await?.read_to_end().await?;
//!
//! assert!(response.ends_with(b"Hello, World!"));
//! # Ok(())
//! # }
//! ```

mod client;
mod connection;
mod protocol;
mod reader;
mod request;
mod session;
mod shared;
mod transport;
mod wait_for;
mod waiter;

pub use connection::create_connection;
pub use protocol::Protocol;
pub use reader::Reader;
pub use session::ClientSession;
pub use transport::Transport;
pub use wait_for::wait_for;
pub use waiter::{Signal, Waiter};
