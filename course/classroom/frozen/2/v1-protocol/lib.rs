//! Step 1: callbacks. A [`Protocol`] says what to do when something happens on a connection, and a
//! [`Transport`] is how it answers.
//!
//! ```
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> std::io::Result<()> {
//! use v1_protocol::{ClientProtocol, create_connection};
//!
//! let server = test_server::Server::start()?;
//! let (response, out) = std::io::pipe()?;
//! let (stop, mut stopped) = tokio::sync::mpsc::unbounded_channel();
//!
//! let protocol = ClientProtocol::new("127.0.0.1", server.port(), "/", out, stop)?;
//! create_connection("127.0.0.1", server.port(), protocol).await?;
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
mod state;
mod transport;

pub use client::{ClientProtocol, Stop};
pub use connection::create_connection;
pub use protocol::Protocol;
pub use transport::Transport;
