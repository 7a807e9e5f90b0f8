//! Step 3: a [`Waiter`] turns a callback into something to await, so `get` can wait for its end.
//!
//! ```
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> std::io::Result<()> {
//! let server = test_server::Server::start()?;
//! let session = v3_waiter::ClientSession::new("127.0.0.1", server.port());
//! let (response, out) = std::io::pipe()?;
//!
//! session.get("/", out).await?;
//!
//! assert!(std::io::read_to_string(response)?.ends_with("Hello, World!"));
//! # Ok(())
//! # }
//! ```

mod client;
mod connection;
mod protocol;
mod request;
mod session;
mod state;
mod transport;
mod wait_for;
mod waiter;

pub use connection::create_connection;
pub use protocol::Protocol;
pub use session::ClientSession;
pub use transport::Transport;
pub use wait_for::wait_for;
pub use waiter::{Signal, Waiter};
