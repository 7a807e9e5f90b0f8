use std::io;

use crate::{Reader, Writer};

pub async fn relay(from: &mut Reader, to: &mut Writer) -> io::Result<()> {
    loop {
        let chunk = from.read(16 * 1024).await?;
        if chunk.is_empty() {
            to.write_eof();
            return to.flush().await;
        }
        to.write(&chunk)?;
        // While we wait here we do not read, and so the slowness reaches the sender.
        to.drain().await?;
    }
}
