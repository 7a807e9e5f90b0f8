//! What a reader does, from this step on.

use std::io::{self, ErrorKind};
use std::time::Duration;

use contract::{accept_one, guard};
use test_server::{Act, HELLO, Server, pattern};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::task::yield_now;
use v4_reader::{ClientSession, Reader};

/// A reader, and the server's end of its connection with the request already read.
async fn connect() -> io::Result<(Reader, TcpStream)> {
    let get = async |port| ClientSession::new("127.0.0.1", port).get("/").await;
    let (reader, mut peer) = accept_one(get).await;
    let mut request = Vec::new();
    while !request.ends_with(b"\r\n\r\n") {
        request.push(guard(peer.read_u8()).await?);
    }
    Ok((reader, peer))
}

async fn get(server: &Server, path: &str) -> io::Result<Reader> {
    ClientSession::new(&server.host(), server.port())
        .get(path)
        .await
}

#[tokio::test]
async fn read_returns_what_there_is_up_to_max() -> io::Result<()> {
    let (mut reader, mut peer) = connect().await?;
    assert_eq!(guard(reader.read(0)).await?, "");
    peer.write_all(b"abc").await?;
    assert_eq!(guard(reader.read(2)).await?, "ab");
    assert_eq!(guard(reader.read(100)).await?, "c");
    drop(peer);
    assert_eq!(guard(reader.read(100)).await?, "");
    assert_eq!(guard(reader.read(100)).await?, "");
    Ok(())
}

#[tokio::test]
async fn read_to_end_goes_on_past_a_full_buffer() -> io::Result<()> {
    let server = Server::scripted([Act::Pattern(3_000_000)])?;
    let bytes = guard(get(&server, "/").await?.read_to_end()).await?;
    assert!(bytes.into_iter().eq(pattern().take(3_000_000)));
    Ok(())
}

#[tokio::test]
async fn a_cancelled_read_loses_nothing() -> io::Result<()> {
    let server = Server::gated()?;
    let mut reader = get(&server, "/split").await?;
    assert_eq!(guard(reader.read(1)).await?, "H");
    let cancelled = tokio::time::timeout(Duration::from_millis(1), reader.read_to_end()).await;
    assert!(cancelled.is_err());

    server.gate().open();
    assert_eq!(guard(reader.read_to_end()).await?, HELLO[1..]);
    Ok(())
}

#[tokio::test]
async fn buffered_bytes_come_before_the_error() -> io::Result<()> {
    let (mut reader, mut peer) = connect().await?;
    peer.write_all(b"abc").await?;
    assert_eq!(guard(reader.read(1)).await?, "a");
    peer.set_zero_linger()?;
    drop(peer);

    let kind = guard(reader.read_to_end()).await.unwrap_err().kind();
    assert_eq!(guard(reader.read(100)).await?, "bc");
    assert_eq!(guard(reader.read(100)).await.unwrap_err().kind(), kind);
    Ok(())
}

#[tokio::test]
async fn a_full_buffer_pauses_reading() -> io::Result<()> {
    let server = Server::scripted([Act::Pattern(u64::MAX)])?;
    let mut reader = get(&server, "/").await?;
    for _ in 0..20 {
        guard(reader.read(1)).await?;
        for _ in 0..100 {
            yield_now().await;
        }
        assert!(guard(reader.read(usize::MAX)).await?.len() <= 512 * 1024);
    }
    Ok(())
}

#[tokio::test]
async fn reads_that_never_wait_let_other_tasks_run() -> io::Result<()> {
    let (mut reader, _peer) = connect().await?;
    let other = tokio::spawn(async {});
    for _ in 0..1000 {
        reader.read(0).await?;
    }
    assert!(other.is_finished());
    Ok(())
}

#[tokio::test]
async fn dropping_the_reader_closes_the_connection() -> io::Result<()> {
    let (reader, mut peer) = connect().await?;
    drop(reader);
    assert_eq!(guard(peer.read(&mut [0])).await?, 0);
    Ok(())
}

#[tokio::test]
#[ignore = "needs more than 1 GiB of memory"]
async fn read_to_end_has_a_limit() -> io::Result<()> {
    const LIMIT: u64 = 1024 * 1024 * 1024;
    let server = Server::scripted([Act::Pattern(LIMIT + 1)])?;
    let mut reader = get(&server, "/").await?;
    let error = guard(reader.read_to_end()).await.map(drop).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidData);

    reader.read(1).await?;
    assert_eq!(guard(reader.read_to_end()).await?.len() as u64, LIMIT);
    Ok(())
}
