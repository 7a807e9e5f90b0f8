//! A stream of requests, two under way at a time, with the responses in the order of the requests.

use std::io;

use beyond::fetch;
use futures::stream::{self, StreamExt};
use test_server::Server;
use v6_streams::ClientSession;

#[lens::watch]
#[tokio::main(flavor = "current_thread")]
async fn main() -> io::Result<()> {
    let server = Server::start()?;
    let session = &ClientSession::new(&server.host(), server.port());
    let mut responses = stream::iter(["/split", "/", "/missing"])
        .map(|path| async move { (path, fetch(session, path).await) })
        .buffered(2);
    while let Some((path, response)) = responses.next().await {
        println!("{path}: {}", response?.lines().next().unwrap_or_default());
    }
    Ok(())
}
