//! `write` never waits, so a fast writer and a slow peer would fill memory with the difference.
//! `drain` is where the writer waits: once the queue is above the high watermark, until the
//! connection has brought it down to the low one.

use std::io::{self, ErrorKind};

use tokio::task::coop::consume_budget;
use tracing::trace;

use crate::state::HIGH_WATERMARK;
use crate::transport::{Command, Transport};
use crate::waiter::Waiter;

/// The sending half of a connection.
///
/// When it is dropped, the peer gets what is queued and then EOF, for as long as the runtime runs.
/// To wait for that, and to hear if it fails, await [`close`](Self::close).
#[derive(Debug)]
pub struct Writer {
    transport: Transport,
    drained: Waiter,
    closed: Waiter,
    is_finished: bool,
}

impl Writer {
    pub(crate) fn new(transport: Transport, drained: Waiter, closed: Waiter) -> Self {
        Self {
            transport,
            drained,
            closed,
            is_finished: false,
        }
    }

    /// Queues `data`, however much is queued already. Follow it with [`drain`](Self::drain).
    pub fn write(&mut self, data: &[u8]) -> io::Result<()> {
        if self.is_finished {
            return Err(io::Error::new(ErrorKind::BrokenPipe, "write after EOF"));
        }
        self.drained.check()?;
        self.transport.write(data);
        trace!(queued = self.queued(), "write");
        Ok(())
    }

    /// How many bytes have been written but not sent.
    pub fn queued(&self) -> usize {
        self.transport.queued()
    }

    /// Waits if more than 64 KiB is queued. This bounds memory; it does not mean that all is sent.
    pub async fn drain(&mut self) -> io::Result<()> {
        self.wait_while_above(HIGH_WATERMARK).await
    }

    /// Waits until the kernel has taken all that is queued.
    pub async fn flush(&mut self) -> io::Result<()> {
        self.wait_while_above(0).await
    }

    /// Tells the peer that nothing follows what is queued. Reading goes on.
    pub fn write_eof(&mut self) {
        self.is_finished = true;
        self.transport.write_eof();
    }

    /// Sends what is queued, then EOF, and waits for the peer's EOF. It fails if that has not come
    /// 30 seconds after the last send. What arrives meanwhile is discarded, and the reader then
    /// ends in an error. To read an answer, use [`write_eof`](Self::write_eof).
    pub async fn close(mut self) -> io::Result<()> {
        self.transport.close();
        (&mut self.closed).await
    }

    /// For HTTP, where a server may take EOF to mean that the client has left.
    pub(crate) fn drop_without_eof(mut self) {
        self.is_finished = true;
    }

    async fn wait_while_above(&mut self, limit: usize) -> io::Result<()> {
        consume_budget().await;
        while self.queued() > limit {
            (&mut self.drained).await?;
        }
        self.drained.check()
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if !self.is_finished {
            self.write_eof();
        }
        self.transport.send(Command::WriterDropped);
    }
}
