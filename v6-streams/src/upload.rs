//! A server need not wait for the end of a body. It may answer as it reads, and then it stops
//! reading unless we read too. Or it may refuse, and never read again. So listen while sending.

use std::future::pending;
use std::io::{self, Cursor};

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::net::tcp::{ReadHalf, WriteHalf};
use tracing::trace;

use crate::request::is_refusal;
use crate::response::{Reader, Response};

const MAX_EARLY: usize = 1024 * 1024 * 1024;

pub async fn upload(mut socket: TcpStream, head: &str, body: Option<&[u8]>) -> io::Result<Reader> {
    let (from_peer, mut to_peer) = socket.split();
    // Out here, because the future that loses is dropped with all that it holds.
    let mut early = Vec::new();
    let (is_whole, result) = tokio::select! {
        biased;
        sent = send(&mut to_peer, head, body) => (sent.is_ok(), sent),
        stopped = listen(from_peer, &mut early) => {
            // Send EOF, or a server that has refused might wait for the rest of the body.
            let _ = to_peer.shutdown().await;
            (false, stopped)
        }
    };
    if early.len() > MAX_EARLY {
        return Err(io::Error::other("1 GiB of answer came during the upload"));
    }
    let mut reader = BufReader::new(Response {
        bytes: Cursor::new(early).chain(socket),
        error: result.err(),
        needs_answer: body.is_some(),
    });
    if !is_whole {
        // The server may have said why. If it has not, this fails.
        reader.fill_buf().await?;
    }
    Ok(reader)
}

async fn send(to_peer: &mut WriteHalf<'_>, head: &str, body: Option<&[u8]>) -> io::Result<()> {
    // There is no queue to drain: `write_all` itself waits until the kernel has taken it all.
    to_peer.write_all(head.as_bytes()).await?;
    trace!(bytes = head.len(), "sent");
    to_peer.write_all(body.unwrap_or_default()).await
}

/// Gathers the answer in `early`, and returns when there is no use in sending more.
async fn listen(mut from_peer: ReadHalf<'_>, early: &mut Vec<u8>) -> io::Result<()> {
    while !is_refusal(early) && early.len() <= MAX_EARLY {
        match from_peer.read_buf(early).await? {
            0 if early.is_empty() => break,
            // The server has said all, and may still be reading.
            0 => pending().await,
            _ => {}
        }
    }
    Ok(())
}
