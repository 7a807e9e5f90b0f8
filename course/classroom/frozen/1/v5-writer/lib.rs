//! Step 5: a [`Writer`] joins the [`Reader`], and [`open_connection`] hides the callbacks for good.
//!
//! ```
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> std::io::Result<()> {
//! let server = test_server::Server::start()?;
//! let session = v5_writer::ClientSession::new("127.0.0.1", server.port());
//!
//! let mut reader = session.post("/echo", b"Hello, World!").await?;
//!
//! assert_eq!(reader.read_line().await?, "HTTP/1.1 200 OK\r\n");
//! assert!(reader.read_to_end().await?.ends_with(b"Hello, World!"));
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
mod streams;
mod tokio_io;
mod transport;
mod wait_for;
mod waiter;
mod writer;

pub use connection::create_connection;
pub use protocol::Protocol;
pub use reader::Reader;
pub use session::ClientSession;
pub use streams::open_connection;
pub use transport::Transport;
pub use wait_for::wait_for;
pub use waiter::{Signal, Waiter};
pub use writer::Writer;
