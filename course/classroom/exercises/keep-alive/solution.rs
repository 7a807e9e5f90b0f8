use std::io;

use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, BufReader};

use crate::given::read_response;

pub async fn get_both<S>(mut socket: S, host: &str, paths: [&str; 2]) -> io::Result<[Vec<u8>; 2]>
where
    S: AsyncRead + AsyncWrite + Unpin,
{
    for path in paths {
        socket.write_all(request(host, path).as_bytes()).await?;
    }
    // The buffer belongs to the connection: it may hold the start of the second response.
    let mut reader = BufReader::new(socket);
    let first = read_response(&mut reader).await?;
    Ok([first, read_response(&mut reader).await?])
}

/// HTTP/1.1 keeps a connection open unless it is asked to close it. Unlike the steps'
/// `request_head`, this trusts its caller's text.
fn request(host: &str, path: &str) -> String {
    format!("GET {path} HTTP/1.1\r\nHost: {host}\r\n\r\n")
}
