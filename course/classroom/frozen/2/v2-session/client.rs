//! Our protocol: pass on whatever arrives, and tell `main` when the connection is over.

use std::io::{self, Write};

use tokio::sync::mpsc;

use crate::protocol::Protocol;

/// Where a connection reports how it ended. It stands in for asyncio's `loop.stop()`.
pub type Stop = mpsc::UnboundedSender<io::Result<()>>;

/// Writes one response to `W`.
pub struct ClientProtocol<W> {
    out: W,
    stop: Stop,
}

impl<W> ClientProtocol<W> {
    pub fn new(out: W, stop: Stop) -> Self {
        Self { out, stop }
    }
}

impl<W: Write + Send + 'static> Protocol for ClientProtocol<W> {
    fn data_received(&mut self, data: &[u8]) -> io::Result<()> {
        // Bytes, not text: decoding each chunk would break a character that straddles two.
        self.out.write_all(data)
    }

    fn connection_lost(mut self, result: io::Result<()>) {
        // This fails only if nobody is listening any more.
        let _ = self.stop.send(result.and(self.out.flush()));
    }
}
