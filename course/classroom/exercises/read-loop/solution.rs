use std::io;

use tokio::io::{AsyncRead, AsyncReadExt};

use crate::Protocol;

pub async fn drive(
    mut socket: impl AsyncRead + Unpin,
    protocol: &mut impl Protocol,
) -> io::Result<()> {
    let mut chunk = [0; 1024];
    loop {
        let count = socket.read(&mut chunk).await?;
        if count == 0 {
            protocol.eof_received();
            return Ok(());
        }
        protocol.data_received(&chunk[..count])?;
    }
}
