//! Every step can fetch from the server.

use std::io::{self, PipeWriter};

use tokio::io::AsyncReadExt;
use tokio::sync::mpsc::unbounded_channel;

use crate::server::{NEVER, start};

const HOST: &str = "127.0.0.1";

/// Gives `step` a new server's port, and a place to write the response.
async fn says_hello(step: impl AsyncFnOnce(u16, PipeWriter) -> io::Result<()>) -> io::Result<()> {
    let (response, out) = io::pipe()?;
    step(start(1, NEVER)?.address.port(), out).await?;
    let response = tokio::task::spawn_blocking(|| io::read_to_string(response)).await??;
    assert!(response.starts_with("HTTP/1.1 200 OK\r\n"), "{response}");
    assert!(response.ends_with("\r\n\r\nHello, World!"), "{response}");
    Ok(())
}

#[tokio::test]
async fn the_steps_that_push_get_their_hello() -> io::Result<()> {
    says_hello(async |port, out| {
        let (stop, mut stopped) = unbounded_channel();
        let protocol = v1_protocol::ClientProtocol::new(HOST, port, "/", out, stop)?;
        v1_protocol::create_connection(HOST, port, protocol).await?;
        stopped.recv().await.unwrap()
    })
    .await?;
    says_hello(async |port, out| {
        let (stop, mut stopped) = unbounded_channel();
        let session = v2_session::ClientSession::new(HOST, port);
        session.get("/", out, stop).await?;
        stopped.recv().await.unwrap()
    })
    .await?;
    says_hello(async |port, out| {
        v3_waiter::ClientSession::new(HOST, port)
            .get("/", out)
            .await
    })
    .await
}

#[tokio::test]
async fn the_steps_that_pull_get_their_hello() -> io::Result<()> {
    use std::io::Write;

    says_hello(async |port, mut out| {
        let mut reader = v4_reader::ClientSession::new(HOST, port).get("/").await?;
        out.write_all(&reader.read_to_end().await?)
    })
    .await?;
    says_hello(async |port, mut out| {
        let mut reader = v5_writer::ClientSession::new(HOST, port).get("/").await?;
        out.write_all(&reader.read_to_end().await?)
    })
    .await?;
    says_hello(async |port, mut out| {
        let session = v6_streams::ClientSession::new(HOST, port);
        out.write_all(beyond::fetch(&session, "/").await?.as_bytes())
    })
    .await
}

#[tokio::test]
async fn a_body_that_the_server_has_no_use_for_causes_no_reset() -> io::Result<()> {
    let session = v6_streams::ClientSession::new(HOST, start(1, NEVER)?.address.port());
    let mut response = String::new();
    let mut reader = session.post("/", &vec![b'x'; 8 << 20]).await?;
    reader.read_to_string(&mut response).await?;
    assert!(response.ends_with("Hello, World!"));
    Ok(())
}
