//! The client that the six steps built, as one call.

use std::io;

use tokio::io::AsyncReadExt;
use v6_streams::ClientSession;

const MOST_BYTES: u64 = 1024 * 1024;

/// Returns the response for `path`, head and all. It must be text, and shorter than 1 MiB.
pub async fn fetch(session: &ClientSession, path: &str) -> io::Result<String> {
    let mut reader = session.get(path).await?.take(MOST_BYTES);
    let mut response = String::new();
    reader.read_to_string(&mut response).await?;
    match reader.limit() {
        0 => Err(io::Error::other("the response is too long")),
        _ => Ok(response),
    }
}
