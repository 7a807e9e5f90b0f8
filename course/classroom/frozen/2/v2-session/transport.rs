//! A callback cannot wait for the socket to have room, so it never touches the socket. It hands
//! commands to the connection task, which can wait.

use bytes::BytesMut;
use tokio::sync::mpsc;

pub(crate) enum Command {
    Write(BytesMut),
    Close,
}

pub(crate) type Commands = mpsc::UnboundedReceiver<Command>;

/// A handle for telling a connection what to do. Its methods return at once.
#[derive(Clone, Debug)]
pub struct Transport {
    commands: mpsc::UnboundedSender<Command>,
}

impl Transport {
    pub(crate) fn new() -> (Self, Commands) {
        let (commands, receiver) = mpsc::unbounded_channel();
        (Self { commands }, receiver)
    }

    /// Queues `data` to be sent. The queue has no limit.
    pub fn write(&self, data: &[u8]) {
        self.send(Command::Write(data.into()));
    }

    /// Stops reading, sends what is queued and then closes. Later writes are dropped.
    pub fn close(&self) {
        self.send(Command::Close);
    }

    fn send(&self, command: Command) {
        // This fails only if the connection is over, and `connection_lost` has reported that.
        let _ = self.commands.send(command);
    }
}
