//! Somebody has to watch the socket and call the protocol. In asyncio that is the event loop. Here
//! it is one task for each connection, which owns both the socket and the protocol.

use std::io::{self, ErrorKind};

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep_until};
use tracing::trace;

use crate::protocol::Protocol;
use crate::state::State;
use crate::transport::{Commands, Transport};

/// The most that one `data_received` gets.
const READ_SIZE: usize = 256 * 1024;

/// Connects to `host`, trying each of its addresses, and spawns the task that calls `protocol`.
pub async fn create_connection(
    host: &str,
    port: u16,
    mut protocol: impl Protocol,
) -> io::Result<Transport> {
    let socket = TcpStream::connect((host, port)).await?;
    // Send small writes without delay. If the system refuses, the connection is only slower.
    let _ = socket.set_nodelay(true);

    let (transport, commands) = Transport::new();
    trace!("connection_made");
    protocol.connection_made(&transport);

    let connection = Connection {
        socket,
        transport: transport.clone(),
        commands,
        chunk: Vec::with_capacity(READ_SIZE),
        state: State::default(),
    };
    // On a current-thread runtime, the task gets its first turn when we next wait in `block_on`.
    tokio::spawn(async move {
        let result = connection.run(&mut protocol).await;
        trace!(?result, "connection_lost");
        protocol.connection_lost(result);
    });
    Ok(transport)
}

struct Connection {
    socket: TcpStream,
    transport: Transport,
    commands: Commands,
    chunk: Vec<u8>,
    state: State,
}

impl Connection {
    async fn run(mut self, protocol: &mut impl Protocol) -> io::Result<()> {
        while !self.state.is_over() {
            let (mut from_peer, mut to_peer) = self.socket.split();
            let (chunk, state) = (&mut self.chunk, &mut self.state);
            let deadline = state.deadline();
            // `select!` runs the branch that is ready and drops the others. That is safe with
            // these, but a dropped `write_all` would forget how much it had sent.
            tokio::select! {
                // Look at the branches in order, so that a command acts before the next read.
                biased;
                Some(command) = self.commands.recv() => state.obey(command),
                sent = to_peer.write_buf(&mut state.queue), if state.can_send() => match sent {
                    Ok(bytes) => self.sent(bytes, protocol),
                    Err(error) => self.write_failed(error, protocol),
                },
                Some(error) = expiry(deadline) => return Err(error),
                read = from_peer.read_buf(chunk), if state.can_read() => match read? {
                    // A read of nothing is EOF.
                    0 => self.eof_received(protocol),
                    _ => self.data_received(protocol)?,
                },
            }
            if self.state.take_eof() {
                // This fails only on a broken connection, which the next read reports.
                let _ = self.socket.shutdown().await;
            }
        }
        // If the peer had left before our last write, the socket may have a reset to report.
        let reset = self.socket.take_error()?;
        self.state.error.take().or(reset).map_or(Ok(()), Err)
    }

    fn sent(&mut self, bytes: usize, protocol: &mut impl Protocol) {
        let before = self.transport.mark_sent(bytes);
        trace!(bytes, queued = before - bytes, "sent");
        if self.state.sent(bytes, before) {
            trace!("resume_writing");
            protocol.resume_writing();
        }
        if bytes == before {
            protocol.all_sent();
        }
    }

    fn write_failed(&mut self, error: io::Error, protocol: &mut impl Protocol) {
        trace!("write_failed");
        protocol.write_failed(&error);
        self.state.fail(error);
    }

    fn data_received(&mut self, protocol: &mut impl Protocol) -> io::Result<()> {
        if !self.state.discards(self.chunk.len()) {
            trace!(bytes = self.chunk.len(), "data_received");
            protocol.data_received(&self.chunk)?;
        }
        self.chunk.clear();
        Ok(())
    }

    fn eof_received(&mut self, protocol: &mut impl Protocol) {
        self.state.end_reading();
        if !self.state.is_whole() {
            return;
        }
        trace!("eof_received");
        if !protocol.eof_received() {
            // As a command, so that it comes after whatever the callback has written.
            self.transport.close();
        }
    }
}

impl Drop for Connection {
    // `get` returns with its request only queued. If the runtime is dropped next, this task never
    // gets its turn, and this is the last chance to send.
    fn drop(&mut self) {
        while let Ok(command) = self.commands.try_recv() {
            self.state.obey(command);
        }
        let queue = &self.state.queue;
        if self.state.can_send() && self.socket.try_write(queue).ok() != Some(queue.len()) {
            // End with a reset. After EOF, the peer would take what it has for the whole.
            let _ = self.socket.set_zero_linger();
        }
    }
}

async fn expiry(deadline: Option<Instant>) -> Option<io::Error> {
    sleep_until(deadline?).await;
    Some(ErrorKind::TimedOut.into())
}
