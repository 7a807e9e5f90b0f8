use std::io;

use tokio::io::{AsyncWrite, AsyncWriteExt};

pub async fn send(
    mut socket: impl AsyncWrite + Unpin,
    mut data: &[u8],
    mut on_sent: impl FnMut(usize),
) -> io::Result<()> {
    while !data.is_empty() {
        let count = socket.write(data).await?;
        if count == 0 {
            return Err(io::ErrorKind::WriteZero.into());
        }
        on_sent(count);
        data = &data[count..];
    }
    Ok(())
}
