//! A server is a loop that accepts connections and gives each a task. The rest is what keeps it
//! up: a limit on clients, a deadline for each, a pause after an error, and an orderly end.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::task::{JoinError, JoinSet};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tracing::{Instrument, error, info_span, warn};

use crate::hello::hello;

/// How many connections the kernel may hold for us, made but not yet accepted.
const BACKLOG: u32 = 1024;
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);

/// What clients may take from the server.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// How many are served at once: 1 or more. The others wait in the kernel's backlog.
    pub clients: usize,
    /// How long each has for its whole conversation.
    pub deadline: Duration,
}

/// Like `TcpListener::bind`, but with room for a crowd that arrives all at once.
pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = match address {
        SocketAddr::V4(_) => TcpSocket::new_v4()?,
        SocketAddr::V6(_) => TcpSocket::new_v6()?,
    };
    // This lets a restarted server have its port at once. On Windows it would let a thief have it.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Serves until `shutdown` is cancelled, and then finishes with all who have connected by then.
pub async fn serve(
    listener: TcpListener,
    limits: Limits,
    shutdown: CancellationToken,
) -> io::Result<()> {
    let mut clients = JoinSet::new();
    loop {
        tokio::select! {
            () = shutdown.cancelled() => break,
            Some(ended) = clients.join_next() => report(ended),
            accepted = listener.accept(), if clients.len() < limits.clients => match accepted {
                Ok((socket, peer)) => {
                    clients.spawn(attend(socket, peer, limits.deadline));
                }
                // Out of file descriptors, say. That passes, but to ask again at once would spin.
                Err(error) => {
                    warn!(%error, "cannot accept");
                    sleep(PAUSE_AFTER_ERROR).await;
                }
            },
        }
    }
    let result = empty_backlog(listener, limits, &mut clients).await;
    while let Some(ended) = clients.join_next().await {
        report(ended);
    }
    result
}

/// Closing a listener resets the connections in its backlog, whose requests may be sent already.
async fn empty_backlog(
    listener: TcpListener,
    limits: Limits,
    clients: &mut JoinSet<()>,
) -> io::Result<()> {
    // tokio's `accept` would wait for the next client. std's says that there is none.
    let listener = listener.into_std()?;
    let mut accepted = 0;
    // Newcomers join at the back, and must not keep us here for ever.
    while accepted <= BACKLOG {
        let (socket, peer) = match listener.accept() {
            Ok(client) => client,
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => break,
            // A client that leaves gives back its file descriptor.
            Err(error) => {
                report(clients.join_next().await.ok_or(error)?);
                continue;
            }
        };
        accepted += 1;
        if clients.len() >= limits.clients
            && let Some(ended) = clients.join_next().await
        {
            report(ended);
        }
        socket.set_nonblocking(true)?;
        clients.spawn(attend(TcpStream::from_std(socket)?, peer, limits.deadline));
    }
    Ok(())
}

/// One client's task. Whatever goes wrong here is that client's trouble, and not the server's.
async fn attend(socket: TcpStream, peer: SocketAddr, deadline: Duration) {
    let conversation = async {
        // One deadline for it all. With one for each read, a byte now and then would keep a place.
        match timeout(deadline, hello(socket)).await {
            Ok(Ok(())) => {}
            Ok(Err(error)) => warn!(%error, "failed"),
            Err(_) => warn!("too slow"),
        }
    };
    conversation.instrument(info_span!("client", %peer)).await;
}

fn report(ended: Result<(), JoinError>) {
    if let Err(error) = ended {
        error!(%error, "a client's task was lost");
    }
}
