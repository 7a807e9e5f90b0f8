//! Step 6: the same [`ClientSession`] on tokio's own streams. All that we built is in the library.
//!
//! ```
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> std::io::Result<()> {
//! use tokio::io::AsyncReadExt;
//!
//! let server = test_server::Server::start()?;
//! let session = v6_streams::ClientSession::new("127.0.0.1", server.port());
//!
//! // `read_to_end` would take all that a server cares to send. `take` sets a limit, but reaching
//! // it looks just like EOF, so check what is left of it.
//! let mut reader = session.post("/echo", b"Hello, World!").await?.take(1024 * 1024);
//! let mut response = Vec::new();
//! reader.read_to_end(&mut response).await?;
//!
//! assert!(reader.limit() > 0, "the response is too long");
//! assert!(response.ends_with(b"Hello, World!"));
//! # Ok(())
//! # }
//! ```

mod request;
mod response;
mod session;
mod upload;

pub use response::{Reader, Response};
pub use session::ClientSession;
