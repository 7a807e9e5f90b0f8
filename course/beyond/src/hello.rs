//! One conversation: read a request, say hello, and part without a reset. It takes any stream, so
//! a test needs no socket.

use std::io::{self, ErrorKind};

use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};

const LONGEST_HEAD: u64 = 16 * 1024;

const HEAD: &str = "HTTP/1.1 200 OK\r\nContent-Length: 13\r\nConnection: close\r\n\r\n";
const BODY: &str = "Hello, World!";

/// Answers one request, whatever its path. It has no deadline of its own.
pub async fn hello(socket: impl AsyncRead + AsyncWrite + Unpin) -> io::Result<()> {
    let mut socket = BufReader::new(socket);
    let request = read_head(&mut socket).await?;
    let wants_body = !request.starts_with(b"HEAD ");
    let response = [HEAD, if wants_body { BODY } else { "" }].concat();
    socket.write_all(response.as_bytes()).await?;
    socket.shutdown().await?;
    // A socket that is closed with bytes unread sends a reset, which can overtake our answer.
    tokio::io::copy_buf(&mut socket, &mut tokio::io::sink()).await?;
    Ok(())
}

async fn read_head(socket: impl AsyncBufReadExt + Unpin) -> io::Result<Vec<u8>> {
    let mut socket = socket.take(LONGEST_HEAD);
    let mut head = Vec::new();
    while !(head.ends_with(b"\n\r\n") || head.ends_with(b"\n\n")) {
        if socket.read_until(b'\n', &mut head).await? == 0 {
            return Err(match socket.limit() {
                0 => io::Error::new(ErrorKind::InvalidData, "the request's head is too long"),
                _ => io::Error::new(ErrorKind::UnexpectedEof, "the client left mid-request"),
            });
        }
    }
    Ok(head)
}
