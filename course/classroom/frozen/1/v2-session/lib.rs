//! Step 2: a [`ClientSession`] builds and sends the request, so the protocol no longer knows HTTP.
//!
//! ```
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> std::io::Result<()> {
//! let server = test_server::Server::start()?;
//! let session = v2_session::ClientSession::new("127.0.0.1", server.port());
//! let (response, out) = std::io::pipe()?;
//! let (stop, mut stopped) = tokio::sync::mpsc::unbounded_channel();
//!
//! session.get("/", out, stop).await?;
//! stopped.recv().await.transpose()?;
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
mod transport;

pub use client::Stop;
pub use connection::create_connection;
pub use protocol::Protocol;
pub use session::ClientSession;
pub use transport::Transport;
