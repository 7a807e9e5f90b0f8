use std::io;

use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio_util::sync::CancellationToken;

pub async fn attend(
    socket: impl AsyncRead + AsyncWrite + Unpin,
    handle: impl AsyncFn(u32) -> u32,
    shutdown: CancellationToken,
) -> io::Result<()> {
    let mut socket = BufReader::new(socket);
    loop {
        // This is the only place where we can be stopped, and here we hold nothing.
        tokio::select! {
            biased;
            () = shutdown.cancelled() => return Ok(()),
            bytes = socket.fill_buf() => if bytes?.is_empty() {
                return Ok(());
            },
        }
        let request = socket.read_u32().await?;
        socket.write_u32(handle(request).await).await?;
    }
}
