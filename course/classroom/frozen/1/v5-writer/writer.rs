//! `write` never waits, so a fast writer and a slow peer would fill memory with the difference.
//! `drain` is where the writer waits: once the queue is above the high watermark, until the
//! connection has brought it down to the low one.

use std::io::{self, ErrorKind};
use std::sync::Arc;

use tokio::task::coop::consume_budget;
use tracing::trace;

use crate::transport::AbortOnDrop;
use crate::waiter::Waiter;

pub(crate) const HIGH_WATERMARK: usize = 64 * 1024;

/// The sending half of a connection.
///
/// Dropping both it and its reader aborts the connection, and what is still queued is not sent. To
/// finish properly, await [`close`](Self::close).
#[derive(Debug)]
pub struct Writer {
    transport: Arc<AbortOnDrop>,
    pub(crate) drained: Waiter,
    closed: Waiter,
    wrote_eof: bool,
}

impl Writer {
    pub(crate) fn new(transport: Arc<AbortOnDrop>, drained: Waiter, closed: Waiter) -> Self {
        Self {
            transport,
            drained,
            closed,
            wrote_eof: false,
        }
    }

    /// Queues `data`, however much is queued already. Follow it with [`drain`](Self::drain).
    pub fn write(&mut self, data: &[u8]) -> io::Result<()> {
        if self.wrote_eof {
            return Err(io::Error::new(
                ErrorKind::BrokenPipe,
                "write after write_eof",
            ));
        }
        self.drained.check()?;
        self.transport.0.write(data);
        trace!(queued = self.queued(), "write");
        Ok(())
    }

    /// How many bytes have been written but not sent.
    pub fn queued(&self) -> usize {
        self.transport.0.queued()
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
        self.wrote_eof = true;
        self.transport.0.write_eof();
    }

    /// Sends what is queued, then closes both directions. The reader sees EOF after its buffer.
    pub async fn close(self) -> io::Result<()> {
        self.transport.0.close();
        self.closed.await
    }

    async fn wait_while_above(&mut self, limit: usize) -> io::Result<()> {
        consume_budget().await;
        while self.queued() > limit {
            (&mut self.drained).await?;
        }
        self.drained.check()
    }
}
