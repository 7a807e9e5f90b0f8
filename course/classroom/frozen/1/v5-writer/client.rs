//! Our protocol: pass on whatever arrives, and leave it to the reader's caller what to do with it.

use std::io;

use crate::protocol::Protocol;
use crate::reader::Feeder;
use crate::shared::copy_error;
use crate::transport::Transport;
use crate::waiter::Signal;

/// Forwards one connection's news to a reader and a writer.
pub struct ClientProtocol {
    pub feeder: Feeder,
    pub drained: Signal,
    pub closed: Signal,
}

impl Protocol for ClientProtocol {
    fn connection_made(&mut self, transport: &Transport) {
        self.feeder.set_transport(transport.clone());
    }

    fn data_received(&mut self, data: &[u8]) -> io::Result<()> {
        self.feeder.feed(data);
        Ok(())
    }

    fn eof_received(&mut self) -> bool {
        self.feeder.feed_eof();
        // The peer is done talking but may still be listening. Stay open if there is a writer.
        self.closed.has_waiter()
    }

    fn resume_writing(&mut self) {
        self.drained.wake(Ok(()));
    }

    fn write_failed(&mut self, error: &io::Error) {
        self.drained.wake(Err(copy_error(error)));
    }

    fn connection_lost(mut self, result: io::Result<()>) {
        // A reset is not an EOF. Report it as one, and half a response passes for a whole one.
        if let Err(error) = &result {
            self.feeder.feed_error(copy_error(error));
            self.write_failed(error);
        } else {
            self.feeder.feed_eof();
        }
        self.closed.wake(result);
    }
}
