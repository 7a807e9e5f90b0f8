use std::io;
use std::time::Duration;

use tokio::io::{AsyncWrite, AsyncWriteExt};
use tokio::time;

const SECOND: Duration = Duration::from_secs(1);

pub async fn upload(
    mut socket: impl AsyncWrite + Unpin,
    body: &[u8],
    mut report: impl FnMut(usize),
) -> io::Result<()> {
    let mut ticks = time::interval_at(time::Instant::now() + SECOND, SECOND);
    // `write_all_buf` takes what it has written off the front of `rest`, so it can be dropped.
    let mut rest = body;
    loop {
        tokio::select! {
            result = socket.write_all_buf(&mut rest) => return result,
            _ = ticks.tick() => report(body.len() - rest.len()),
        }
    }
}
