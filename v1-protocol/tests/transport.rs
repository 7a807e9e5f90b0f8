//! What a transport does, from this step on.

use std::io;

use contract::{accept_one, guard};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use v1_protocol::{Protocol, Transport, create_connection};

/// Fails on any data, and reports how the connection ended.
struct Deaf(oneshot::Sender<io::Result<()>>);

impl Protocol for Deaf {
    fn data_received(&mut self, _data: &[u8]) -> io::Result<()> {
        Err(io::Error::other("not listening"))
    }

    fn connection_lost(self, result: io::Result<()>) {
        let _ = self.0.send(result);
    }
}

async fn connect() -> (Transport, TcpStream, oneshot::Receiver<io::Result<()>>) {
    let (report, lost) = oneshot::channel();
    let connect = async |port| create_connection("127.0.0.1", port, Deaf(report)).await;
    let (transport, peer) = accept_one(connect).await;
    (transport, peer, lost)
}

#[tokio::test]
async fn close_sends_what_is_queued_and_no_more() {
    let (transport, mut peer, lost) = connect().await;
    let large = vec![7; 16 * 1024 * 1024];
    transport.write(&large);
    transport.write(b"end");
    transport.close();
    transport.write(b"too late");

    let mut heard = Vec::new();
    guard(peer.read_to_end(&mut heard)).await.unwrap();
    assert!(heard == [&large[..], b"end"].concat());
    drop(peer);
    guard(lost).await.unwrap().unwrap();
}

#[tokio::test]
async fn eof_closes_the_connection() {
    let (_transport, mut peer, lost) = connect().await;
    peer.shutdown().await.unwrap();
    guard(lost).await.unwrap().unwrap();
    assert_eq!(guard(peer.read(&mut [0])).await.unwrap(), 0);
}

#[tokio::test]
async fn a_callbacks_error_goes_to_connection_lost() {
    let (transport, mut peer, lost) = connect().await;
    // The connection needs no handle to stay alive.
    drop(transport);
    peer.write_all(b"x").await.unwrap();
    let error = guard(lost).await.unwrap().unwrap_err();
    assert_eq!(error.to_string(), "not listening");
}

#[tokio::test]
async fn a_reset_goes_to_connection_lost() {
    let (_transport, peer, lost) = connect().await;
    peer.set_zero_linger().unwrap();
    drop(peer);
    guard(lost).await.unwrap().unwrap_err();
}
