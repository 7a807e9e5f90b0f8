//! Our protocol: send a GET when connected, pass on whatever arrives, and tell `main` when the
//! connection is over.

use std::io::{self, Write};

use tokio::sync::mpsc;

use crate::protocol::Protocol;
use crate::request::request_head;
use crate::transport::Transport;

/// Where a connection reports how it ended. It stands in for asyncio's `loop.stop()`.
pub type Stop = mpsc::UnboundedSender<io::Result<()>>;

/// Writes one response to `W`.
pub struct ClientProtocol<W> {
    request: String,
    out: W,
    stop: Stop,
}

impl<W> ClientProtocol<W> {
    /// Fails if `host` or `path` cannot go in a request.
    pub fn new(host: &str, port: u16, path: &str, out: W, stop: Stop) -> io::Result<Self> {
        let request = request_head("GET", host, port, path)?;
        Ok(Self { request, out, stop })
    }
}

impl<W: Write + Send + 'static> Protocol for ClientProtocol<W> {
    fn connection_made(&mut self, transport: &Transport) {
        transport.write(self.request.as_bytes());
    }

    fn data_received(&mut self, data: &[u8]) -> io::Result<()> {
        // Bytes, not text: decoding each chunk would break a character that straddles two.
        self.out.write_all(data)
    }

    fn connection_lost(mut self, result: io::Result<()>) {
        // This fails only if nobody is listening any more.
        let _ = self.stop.send(result.and(self.out.flush()));
    }
}
