//! Our protocol: pass on whatever arrives, and leave it to the reader's caller what to do with it.

use std::io;

use crate::protocol::Protocol;
use crate::reader::Feeder;
use crate::transport::Transport;

/// Forwards one connection's news to a reader.
pub struct ClientProtocol {
    pub feeder: Feeder,
}

impl Protocol for ClientProtocol {
    fn connection_made(&mut self, transport: &Transport) {
        self.feeder.set_transport(transport.clone());
    }

    fn data_received(&mut self, data: &[u8]) -> io::Result<()> {
        self.feeder.feed(data);
        Ok(())
    }

    fn eof_received(&mut self) {
        self.feeder.feed_eof();
    }

    fn connection_lost(self, result: io::Result<()>) {
        // A reset is not an EOF. Report it as one, and half a response passes for a whole one.
        if let Err(error) = result {
            self.feeder.feed_error(error);
        }
    }
}
