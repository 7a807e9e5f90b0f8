//! The accept loop: its limit, its deadline and its end.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use beyond::{Limits, listen, serve};
use futures::future::try_join_all;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

/// No test waits this long, unless it has failed.
pub const NEVER: Duration = Duration::from_secs(60);

pub struct Served {
    pub address: SocketAddr,
    shutdown: CancellationToken,
    task: JoinHandle<io::Result<()>>,
}

pub fn start(clients: usize, deadline: Duration) -> io::Result<Served> {
    let listener = listen(([127, 0, 0, 1], 0).into())?;
    let shutdown = CancellationToken::new();
    let limits = Limits { clients, deadline };
    Ok(Served {
        address: listener.local_addr()?,
        task: tokio::spawn(serve(listener, limits, shutdown.clone())),
        shutdown,
    })
}

/// Connects, and sends all of a request but its last line.
pub async fn begin(address: SocketAddr) -> io::Result<TcpStream> {
    let mut client = TcpStream::connect(address).await?;
    client.write_all(b"GET / HTTP/1.1\r\n").await?;
    Ok(client)
}

pub async fn finish(mut client: TcpStream) -> io::Result<()> {
    client.write_all(b"\r\n").await?;
    let mut response = String::new();
    timeout(NEVER, client.read_to_string(&mut response)).await??;
    assert!(response.ends_with("Hello, World!"), "{response:?}");
    Ok(())
}

#[tokio::test]
async fn a_client_over_the_limit_waits_for_a_place() -> io::Result<()> {
    let server = start(2, NEVER)?;
    let (first, second) = (begin(server.address).await?, begin(server.address).await?);
    let mut third = tokio::spawn(finish(begin(server.address).await?));
    let served = timeout(Duration::from_millis(200), &mut third).await;
    assert!(served.is_err(), "three were served at once");
    finish(second).await?;
    third.await??;
    finish(first).await
}

#[tokio::test]
async fn a_trickle_does_not_keep_a_place() -> io::Result<()> {
    let server = start(1, Duration::from_millis(100))?;
    let mut client = begin(server.address).await?;
    let trickle = async {
        while client.write_all(b"x").await.is_ok() {
            sleep(Duration::from_millis(10)).await;
        }
    };
    Ok(timeout(NEVER, trickle).await?)
}

#[tokio::test]
async fn a_silent_client_delays_shutdown_only_until_its_deadline() -> io::Result<()> {
    let server = start(1, Duration::from_millis(100))?;
    let _silent = begin(server.address).await?;
    server.shutdown.cancel();
    timeout(NEVER, server.task).await??
}

#[tokio::test]
async fn newcomers_are_refused_while_the_last_client_finishes() -> io::Result<()> {
    let server = start(1, NEVER)?;
    let last = begin(server.address).await?;
    server.shutdown.cancel();
    // One turn is all that the server needs, on this one thread, to close its listener.
    tokio::task::yield_now().await;
    assert!(TcpStream::connect(server.address).await.is_err());
    assert!(!server.task.is_finished());
    finish(last).await?;
    server.task.await?
}

/// Every client is in the middle of its request when the server is told to stop.
async fn none_is_lost_at_shutdown(crowd: usize, limit: usize) -> io::Result<()> {
    let server = start(limit, NEVER)?;
    let clients = try_join_all((0..crowd).map(|_| begin(server.address))).await?;
    server.shutdown.cancel();
    try_join_all(clients.into_iter().map(finish)).await?;
    timeout(NEVER, server.task).await??
}

#[tokio::test(flavor = "multi_thread")]
async fn shutdown_loses_nobody_who_is_served_or_in_the_backlog() -> io::Result<()> {
    none_is_lost_at_shutdown(40, 8).await
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs `ulimit -n 4096`"]
async fn shutdown_loses_none_of_a_thousand() -> io::Result<()> {
    none_is_lost_at_shutdown(1000, 1000).await?;
    none_is_lost_at_shutdown(1000, 200).await
}
