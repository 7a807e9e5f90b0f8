//! The conversation, with no socket and no waiting. The chapter on testing shows these.

use std::io::{self, ErrorKind};
use std::time::Duration;

use beyond::hello;
use tokio::io::{AsyncReadExt, AsyncWriteExt, duplex};
use tokio::time::{Instant, sleep, timeout};

const REQUEST: &[u8] = b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n";

#[tokio::test]
async fn a_request_may_come_one_byte_at_a_time() -> io::Result<()> {
    // A pipe that holds one byte: every read is short, and every write has to wait.
    let (mut client, socket) = duplex(1);
    let server = tokio::spawn(hello(socket));

    client.write_all(REQUEST).await?;
    let mut response = String::new();
    client.read_to_string(&mut response).await?;
    assert!(response.ends_with("Hello, World!"));

    drop(client);
    server.await?
}

#[tokio::test(start_paused = true)]
async fn nothing_is_said_before_the_head_is_whole() -> io::Result<()> {
    let (mut client, socket) = duplex(1024);
    tokio::spawn(hello(socket));
    client.write_all(b"GET / HTTP/1.1\r\n").await?;

    // The clock moves only when no task can run, so this hour proves that the server is waiting.
    let hour = Duration::from_secs(3600);
    assert!(timeout(hour, client.read_u8()).await.is_err());

    client.write_all(b"\r\n").await?;
    assert_eq!(timeout(hour, client.read_u8()).await??, b'H');
    Ok(())
}

#[tokio::test(start_paused = true)]
async fn it_parts_only_after_the_client_has() -> io::Result<()> {
    let (mut client, socket) = duplex(1024);
    let (start, stay) = (Instant::now(), Duration::from_secs(60));
    tokio::spawn(async move {
        client.write_all(REQUEST).await?;
        sleep(stay).await;
        client.shutdown().await
    });
    hello(socket).await?;
    assert_eq!(start.elapsed(), stay);
    Ok(())
}

async fn answer_to(request: &[u8]) -> io::Result<String> {
    let (mut client, socket) = duplex(1 << 20);
    client.write_all(request).await?;
    client.shutdown().await?;
    hello(socket).await?;
    let mut response = String::new();
    client.read_to_string(&mut response).await?;
    Ok(response)
}

#[tokio::test]
async fn head_gets_no_body_and_a_line_may_end_without_cr() {
    let response = answer_to(b"HEAD / HTTP/1.1\n\n").await.unwrap();
    assert!(response.ends_with("close\r\n\r\n"), "{response}");
}

#[tokio::test]
async fn a_head_that_is_cut_off_or_endless_is_an_error() {
    let cut_off = answer_to(b"GET / HTTP/1.1\r\n").await.unwrap_err();
    assert_eq!(cut_off.kind(), ErrorKind::UnexpectedEof);
    let endless = answer_to(&[b'x'; 20_000]).await.unwrap_err();
    assert_eq!(endless.kind(), ErrorKind::InvalidData);
}
