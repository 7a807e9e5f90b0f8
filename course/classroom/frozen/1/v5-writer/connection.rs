//! Somebody has to watch the socket and call the protocol. In asyncio that is the event loop. Here
//! it is one task for each connection, which owns both the socket and the protocol.

use std::io;

use bytes::BytesMut;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tracing::trace;

use crate::protocol::Protocol;
use crate::transport::{Command, Commands, Transport};

/// The most that one `data_received` gets.
const READ_SIZE: usize = 256 * 1024;
/// Well below where a writer stops, so that it is not woken for every few bytes that leave.
const LOW_WATERMARK: usize = 16 * 1024;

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

    // Spawning runs nothing yet. The task gets its turn when the runtime is next driven.
    let handle = transport.clone();
    tokio::spawn(async move {
        let result = drive(socket, &handle, commands, &mut protocol).await;
        trace!(ok = result.is_ok(), "connection_lost");
        protocol.connection_lost(result);
    });
    Ok(transport)
}

async fn drive(
    mut socket: TcpStream,
    transport: &Transport,
    mut commands: Commands,
    protocol: &mut impl Protocol,
) -> io::Result<()> {
    let (mut from_peer, mut to_peer) = socket.split();
    let mut chunk = Vec::with_capacity(READ_SIZE);
    let mut queue = BytesMut::new();
    let mut eof = false;
    let mut closing = false;
    let mut paused = false;
    let mut owe_eof = false;
    let mut write_error = None;

    while !(closing && queue.is_empty()) {
        if owe_eof && queue.is_empty() {
            owe_eof = false;
            // This fails only on a broken connection, which the next read reports.
            let _ = to_peer.shutdown().await;
        }
        // `select!` runs the branch that is ready and drops the others. That is safe with these
        // three, but a dropped `write_all` would forget how much it had sent.
        tokio::select! {
            // Look at the branches in order, so that a command takes effect before the next read.
            biased;
            Some(command) = commands.recv() => match command {
                Command::Write(_) if closing || write_error.is_some() => {}
                Command::Write(data) => queue.unsplit(data),
                Command::WriteEof => owe_eof = true,
                Command::Close => closing = true,
                Command::Abort => return Err(io::ErrorKind::ConnectionAborted.into()),
                Command::PauseReading => {
                    trace!("pause_reading");
                    paused = true;
                }
                Command::ResumeReading => {
                    trace!("resume_reading");
                    paused = false;
                }
            },
            sent = to_peer.write_buf(&mut queue), if !queue.is_empty() => match sent {
                Ok(bytes) => {
                    transport.mark_sent(bytes);
                    trace!(bytes, queued = transport.queued(), "sent");
                    if transport.queued() <= LOW_WATERMARK {
                        trace!("resume_writing");
                        protocol.resume_writing();
                    }
                }
                Err(error) => {
                    queue.clear();
                    trace!("write_failed");
                    protocol.write_failed(&error);
                    write_error = Some(error);
                }
            },
            read = from_peer.read_buf(&mut chunk), if !(eof || closing || paused) => match read? {
                // A socket reports a reset only once. If a write got it, this is no clean EOF.
                0 if write_error.is_some() => break,
                // A read of nothing is EOF, and every read after it would say the same at once.
                0 => {
                    eof = true;
                    trace!("eof_received");
                    if !protocol.eof_received() {
                        transport.close();
                    }
                }
                bytes => {
                    trace!(bytes, "data_received");
                    protocol.data_received(&chunk)?;
                    chunk.clear();
                }
            },
        }
    }
    write_error.map_or(Ok(()), Err)
}
