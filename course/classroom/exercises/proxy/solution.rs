use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use tokio::io::AsyncWriteExt;
use tokio::net::tcp::{ReadHalf, WriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

pub async fn proxy(
    listener: TcpListener,
    upstream: SocketAddr,
    limit: usize,
    shutdown: CancellationToken,
) -> io::Result<()> {
    let mut clients = JoinSet::new();
    loop {
        tokio::select! {
            () = shutdown.cancelled() => break,
            // A client's error concerns only that client. A real proxy would log it.
            Some(_) = clients.join_next() => {}
            accepted = listener.accept(), if clients.len() < limit => match accepted {
                Ok((client, _)) => drop(clients.spawn(attend(client, upstream))),
                Err(_) => tokio::time::sleep(Duration::from_millis(100)).await,
            },
        }
    }
    drop(listener);
    while clients.join_next().await.is_some() {}
    Ok(())
}

/// tokio has the second half of this as `copy_bidirectional`.
async fn attend(mut client: TcpStream, upstream: SocketAddr) -> io::Result<()> {
    let mut server = TcpStream::connect(upstream).await?;
    let (from_client, to_client) = client.split();
    let (from_server, to_server) = server.split();
    // An EOF ends one direction, and an error ends both.
    tokio::try_join!(pass(from_client, to_server), pass(from_server, to_client)).map(drop)
}

/// `copy` reads only when it has written what it had, and that is all the backpressure it takes.
async fn pass(mut from: ReadHalf<'_>, mut to: WriteHalf<'_>) -> io::Result<()> {
    tokio::io::copy(&mut from, &mut to).await?;
    to.shutdown().await
}
