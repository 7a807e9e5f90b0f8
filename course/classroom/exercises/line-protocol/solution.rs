use std::io;

use crate::Protocol;

/// A line may be as long as the peer likes. v5's `read_line` sets a limit, as real code must.
pub struct LineProtocol<F> {
    on_line: F,
    partial: Vec<u8>,
}

impl<F: FnMut(&[u8])> LineProtocol<F> {
    pub fn new(on_line: F) -> Self {
        let partial = Vec::new();
        Self { on_line, partial }
    }
}

impl<F: FnMut(&[u8]) + Send + 'static> Protocol for LineProtocol<F> {
    fn data_received(&mut self, data: &[u8]) -> io::Result<()> {
        for piece in data.split_inclusive(|&byte| byte == b'\n') {
            self.partial.extend_from_slice(piece);
            if piece.ends_with(b"\n") {
                (self.on_line)(&self.partial);
                self.partial.clear();
            }
        }
        Ok(())
    }

    fn eof_received(&mut self) {
        if !self.partial.is_empty() {
            (self.on_line)(&self.partial);
        }
    }

    fn connection_lost(self, _result: io::Result<()>) {}
}
