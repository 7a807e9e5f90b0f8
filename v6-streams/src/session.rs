//! A request that is built into the protocol makes that protocol good for one request only. The
//! session knows HTTP, so that the protocol need not, and callers get a plain `get`.

use std::io;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tracing::trace;

use crate::request::request_head;

/// tokio's own reader. Its reads have no limit on size, so bound them with `take`.
pub type Reader = BufReader<TcpStream>;

/// Makes requests to one server, each on a connection of its own.
#[derive(Clone, Debug)]
pub struct ClientSession {
    host: String,
    port: u16,
    connect_timeout: Duration,
}

impl ClientSession {
    /// `host` is a name or an IP address, without brackets.
    pub fn new(host: &str, port: u16) -> Self {
        Self {
            host: host.to_string(),
            port,
            connect_timeout: Duration::from_secs(30),
        }
    }

    /// Allows connecting to take this long, instead of 30 seconds.
    pub fn connect_timeout(mut self, limit: Duration) -> Self {
        self.connect_timeout = limit;
        self
    }

    /// Asks for `path`, and returns a reader of the response, head and all.
    pub async fn get(&self, path: &str) -> io::Result<Reader> {
        self.request("GET", path, None).await
    }

    /// Sends all of `body` to `path`, and then returns a reader of the response.
    pub async fn post(&self, path: &str, body: &[u8]) -> io::Result<Reader> {
        self.request("POST", path, Some(body)).await
    }

    /// Like [`post`](Self::post), but a PUT.
    pub async fn put(&self, path: &str, body: &[u8]) -> io::Result<Reader> {
        self.request("PUT", path, Some(body)).await
    }

    async fn request(&self, method: &str, path: &str, body: Option<&[u8]>) -> io::Result<Reader> {
        let head = request_head(method, &self.host, self.port, path, body)?;
        let connect = TcpStream::connect((self.host.as_str(), self.port));
        let mut stream = timeout(self.connect_timeout, connect).await??;
        // Send small writes without delay. If the system refuses, the connection is only slower.
        let _ = stream.set_nodelay(true);
        // A server that refuses a body says why and hangs up. Returning the write error would lose
        // its answer. But a socket reports a reset only once, so without an answer, return it.
        let sent = send(&mut stream, &head, body).await;
        let mut reader = BufReader::new(stream);
        match sent {
            Err(error) if reader.fill_buf().await?.is_empty() => Err(error),
            _ => Ok(reader),
        }
    }
}

async fn send(stream: &mut TcpStream, head: &str, body: Option<&[u8]>) -> io::Result<()> {
    // There is no queue to drain: `write_all` itself waits until the kernel has room.
    stream.write_all(head.as_bytes()).await?;
    trace!(bytes = head.len(), "sent");
    stream.write_all(body.unwrap_or_default()).await
}
