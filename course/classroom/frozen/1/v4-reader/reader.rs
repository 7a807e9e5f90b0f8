//! The connection pushes bytes when they come; a caller wants to pull them when it is ready. A
//! buffer stands between the two. The protocol fills it through the `Feeder`, and the caller
//! empties it through the `Reader`, waiting whenever it holds too little.

use std::io;
use std::sync::{Arc, Mutex};

use bytes::{Bytes, BytesMut};
use tokio::task::coop::consume_budget;
use tracing::trace;

use crate::shared::lock;
use crate::transport::{AbortOnDrop, Transport};
use crate::waiter::{Signal, Waiter};

/// Past this, we stop reading the socket. The kernel's buffers fill up, and TCP stalls the sender.
const PAUSE_ABOVE: usize = 128 * 1024;
const MAX_TO_END: usize = 1024 * 1024 * 1024;

#[derive(Debug, Default)]
pub(crate) struct Buffer {
    bytes: BytesMut,
    eof: bool,
    paused: bool,
}

impl Buffer {
    pub fn is_readable(&self) -> bool {
        !self.bytes.is_empty() || self.eof
    }

    pub fn take(&mut self, max: usize) -> Bytes {
        let taken = self.bytes.split_to(max.min(self.bytes.len()));
        trace!(buffered = self.bytes.len(), "take");
        taken.freeze()
    }
}

/// The bytes that a connection receives. Dropping it aborts the connection.
///
/// Bytes leave the buffer only when a read returns them, so a read that is cancelled or fails loses
/// nothing. If the connection breaks, [`read`](Self::read) gives what had arrived, then the error.
#[derive(Debug)]
pub struct Reader {
    buffer: Arc<Mutex<Buffer>>,
    waiter: Waiter,
    transport: AbortOnDrop,
}

impl Reader {
    pub(crate) fn new(buffer: Arc<Mutex<Buffer>>, waiter: Waiter, transport: AbortOnDrop) -> Self {
        Self {
            buffer,
            waiter,
            transport,
        }
    }

    /// Up to `max` bytes, as soon as there are any. Empty only at EOF, or if `max` is 0.
    pub async fn read(&mut self, max: usize) -> io::Result<Bytes> {
        // A loop of reads that never have to wait would starve other tasks. Yield now and then.
        consume_budget().await;
        // A wake means "look again", not "there is enough". So always wait in a loop.
        while max > 0 && !lock(&self.buffer).is_readable() {
            self.more_data().await?;
        }
        Ok(lock(&self.buffer).take(max))
    }

    /// Everything up to EOF. More than 1 GiB is an error.
    pub async fn read_to_end(&mut self) -> io::Result<Bytes> {
        loop {
            // The block ends the lock before the `.await`, or the feeder could never get in.
            {
                let mut buffer = lock(&self.buffer);
                if buffer.bytes.len() > MAX_TO_END {
                    return Err(too_long("read_to_end", MAX_TO_END));
                }
                if buffer.eof {
                    return Ok(buffer.take(MAX_TO_END));
                }
            }
            self.more_data().await?;
        }
    }

    fn more_data(&mut self) -> &mut Waiter {
        // Resume however full the buffer is, or a read that wants more than that would never end.
        let mut buffer = lock(&self.buffer);
        if buffer.paused {
            buffer.paused = false;
            self.transport.0.resume_reading();
        }
        &mut self.waiter
    }
}

fn too_long(read: &str, limit: usize) -> io::Error {
    let problem = format!("{read} passed its limit of {limit} bytes; use read instead");
    io::Error::new(io::ErrorKind::InvalidData, problem)
}

/// The protocol's end of a [`Reader`].
pub(crate) struct Feeder {
    buffer: Arc<Mutex<Buffer>>,
    signal: Signal,
    transport: Option<Transport>,
}

impl Feeder {
    pub fn new(buffer: Arc<Mutex<Buffer>>, signal: Signal) -> Self {
        Self {
            buffer,
            signal,
            transport: None,
        }
    }

    pub fn set_transport(&mut self, transport: Transport) {
        self.transport = Some(transport);
    }

    pub fn feed(&self, data: &[u8]) {
        let mut buffer = lock(&self.buffer);
        buffer.bytes.extend_from_slice(data);
        trace!(buffered = buffer.bytes.len(), "feed");
        // Pause under the lock, or the reader's resume could overtake it and leave us paused.
        if buffer.bytes.len() > PAUSE_ABOVE
            && let Some(transport) = &self.transport
        {
            buffer.paused = true;
            transport.pause_reading();
        }
        drop(buffer);
        self.signal.wake(Ok(()));
    }

    pub fn feed_eof(&self) {
        lock(&self.buffer).eof = true;
        self.signal.wake(Ok(()));
    }

    /// The waiter carries the error, so a read meets it only when it would have to wait.
    pub fn feed_error(&self, error: io::Error) {
        self.signal.wake(Err(error));
    }
}
