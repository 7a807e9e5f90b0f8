//! Our protocol: pass on whatever arrives, and wake the waiter when the connection is over.

use std::io::{self, Write};

use crate::protocol::Protocol;
use crate::waiter::Signal;

/// Writes one response to `W`.
pub struct ClientProtocol<W> {
    pub out: W,
    pub done: Signal,
}

impl<W: Write + Send + 'static> Protocol for ClientProtocol<W> {
    fn data_received(&mut self, data: &[u8]) -> io::Result<()> {
        // Bytes, not text: decoding each chunk would break a character that straddles two.
        self.out.write_all(data)
    }

    fn connection_lost(mut self, result: io::Result<()>) {
        // Wake here, not in `eof_received`: a reset brings no EOF, and the waiter would hang.
        self.done.wake(result.and(self.out.flush()));
    }
}
