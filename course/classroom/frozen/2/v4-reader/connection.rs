//! Somebody has to watch the socket and call the protocol. In asyncio that is the event loop. Here
//! it is one task for each connection, which owns both the socket and the protocol.

use std::io;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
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
            // `select!` runs the branch that is ready and drops the others. That is safe with
            // these, but a dropped `write_all` would forget how much it had sent.
            tokio::select! {
                // Look at the branches in order, so that a command acts before the next read.
                biased;
                Some(command) = self.commands.recv() => state.obey(command),
                sent = to_peer.write_buf(&mut state.queue), if state.can_send() => {
                    let bytes = sent?;
                    trace!(bytes, "sent");
                }
                read = from_peer.read_buf(chunk), if state.can_read() => match read? {
                    // A read of nothing is EOF.
                    0 => self.eof_received(protocol),
                    _ => self.data_received(protocol)?,
                },
            }
        }
        Ok(())
    }

    fn data_received(&mut self, protocol: &mut impl Protocol) -> io::Result<()> {
        trace!(bytes = self.chunk.len(), "data_received");
        protocol.data_received(&self.chunk)?;
        self.chunk.clear();
        Ok(())
    }

    fn eof_received(&mut self, protocol: &mut impl Protocol) {
        self.state.end_reading();
        trace!("eof_received");
        protocol.eof_received();
        // As a command, so that it comes after whatever the callback has written.
        self.transport.close();
    }
}

impl Drop for Connection {
    // `get` returns with its request only queued. If the runtime is dropped next, this task never
    // gets its turn, and this is the last chance to send.
    fn drop(&mut self) {
        while let Ok(command) = self.commands.try_recv() {
            self.state.obey(command);
        }
        if self.state.can_send() {
            let _ = self.socket.try_write(&self.state.queue);
        }
    }
}
