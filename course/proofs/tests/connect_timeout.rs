//! `connect_timeout` against a real socket that never answers.
//!
//! Linux ignores a connect to a listener whose backlog is full. Other systems may refuse it
//! instead, so there are no tests on those.

#![cfg(target_os = "linux")]

use std::io::{self, ErrorKind};
use std::net::Ipv4Addr;
use std::time::Duration;

use tokio::net::TcpSocket;
use tokio::time::timeout;

const LIMIT: Duration = Duration::from_millis(50);
/// Short of the sessions' default limit, so that one which ignores ours fails.
const HANG: Duration = Duration::from_secs(20);

/// Calls `get` on a listener that accepts nobody, until it fails.
async fn first_error<R>(get: impl AsyncFn(u16) -> io::Result<R>) -> io::Result<ErrorKind> {
    let socket = TcpSocket::new_v4()?;
    socket.bind((Ipv4Addr::LOCALHOST, 0).into())?;
    let listener = socket.listen(1)?;
    let mut readers = Vec::new();
    loop {
        let result = timeout(HANG, get(listener.local_addr()?.port())).await;
        match result.expect("the connect hangs") {
            Ok(reader) => readers.push(reader),
            Err(error) => return Ok(error.kind()),
        }
    }
}

#[tokio::test]
async fn v5_gives_up_connecting() {
    let session = |port| v5_writer::ClientSession::new("127.0.0.1", port).connect_timeout(LIMIT);
    let error = first_error(async |port| session(port).get("/").await).await;
    assert_eq!(error.unwrap(), ErrorKind::TimedOut);
}

#[tokio::test]
async fn v6_gives_up_connecting() {
    let session = |port| v6_streams::ClientSession::new("127.0.0.1", port).connect_timeout(LIMIT);
    let error = first_error(async |port| session(port).get("/").await).await;
    assert_eq!(error.unwrap(), ErrorKind::TimedOut);
}
