//! A socket has news at times of its own choosing. Instead of waiting for it, a protocol says what
//! to do about each kind of news, and the connection calls it back.

use std::io;

use crate::transport::Transport;

/// The callbacks of one connection, in the order that they come.
///
/// None of them can `.await`, and while one runs, nothing else on its thread does.
pub trait Protocol: Send + 'static {
    /// The connection is open. Clone `transport` to write to it later.
    fn connection_made(&mut self, _transport: &Transport) {}

    /// Some bytes arrived. TCP keeps their order but not their grouping, so `data` may end in the
    /// middle of a line or of a character. An error ends the connection.
    fn data_received(&mut self, data: &[u8]) -> io::Result<()>;

    /// The peer will send no more. The connection closes next.
    fn eof_received(&mut self) {}

    /// The socket is closed: cleanly, or for the reason given. This takes `self`, so it comes last.
    fn connection_lost(self, result: io::Result<()>);
}
