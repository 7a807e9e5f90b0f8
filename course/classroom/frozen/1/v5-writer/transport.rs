//! A callback cannot wait for the socket to have room, so it never touches the socket. It hands
//! commands to the connection task, which can wait.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use bytes::BytesMut;
use tokio::sync::mpsc;

pub(crate) enum Command {
    Write(BytesMut),
    WriteEof,
    Close,
    Abort,
    PauseReading,
    ResumeReading,
}

pub(crate) type Commands = mpsc::UnboundedReceiver<Command>;

/// A handle for telling a connection what to do. Its methods return at once.
#[derive(Clone, Debug)]
pub struct Transport {
    commands: mpsc::UnboundedSender<Command>,
    queued: Arc<AtomicUsize>,
}

impl Transport {
    pub(crate) fn new() -> (Self, Commands) {
        let (commands, receiver) = mpsc::unbounded_channel();
        let queued = Arc::default();
        (Self { commands, queued }, receiver)
    }

    /// Queues `data` to be sent. The queue has no limit.
    pub fn write(&self, data: &[u8]) {
        self.queued.fetch_add(data.len(), SeqCst);
        self.send(Command::Write(data.into()));
    }

    /// How many bytes have been written but not sent.
    pub fn queued(&self) -> usize {
        self.queued.load(SeqCst)
    }

    pub(crate) fn mark_sent(&self, bytes: usize) {
        self.queued.fetch_sub(bytes, SeqCst);
    }

    /// Sends what is queued, then EOF. Write nothing after this. Reading goes on.
    pub fn write_eof(&self) {
        self.send(Command::WriteEof);
    }

    /// Stops reading, sends what is queued and then closes. Later writes are dropped.
    pub fn close(&self) {
        self.send(Command::Close);
    }

    /// Closes at once and drops what is queued. `connection_lost` gets an error.
    pub fn abort(&self) {
        self.send(Command::Abort);
    }

    /// Stops reading the socket. Until reading resumes, even EOF and a reset go unseen.
    pub fn pause_reading(&self) {
        self.send(Command::PauseReading);
    }

    /// Undoes [`pause_reading`](Self::pause_reading).
    pub fn resume_reading(&self) {
        self.send(Command::ResumeReading);
    }

    fn send(&self, command: Command) {
        // This fails only if the connection is over, and `connection_lost` has reported that.
        let _ = self.commands.send(command);
    }
}

/// Aborts the connection when dropped. A spawned task does not end just because its caller has.
#[derive(Debug)]
pub(crate) struct AbortOnDrop(pub Transport);

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}

// How the rigs make this edition's guard.
impl From<Transport> for Arc<AbortOnDrop> {
    fn from(transport: Transport) -> Self {
        Arc::new(AbortOnDrop(transport))
    }
}
