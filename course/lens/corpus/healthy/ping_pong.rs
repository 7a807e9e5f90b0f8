//! Two tasks keep each other busy.

use std::time::{Duration, Instant};

use tokio::sync::mpsc::channel;

#[tokio::main]
async fn main() {
    let ((ping, mut pings), (pong, mut pongs)) = (channel(1), channel(1));
    tokio::spawn(
        async move { while pings.recv().await.is_some() && pong.send(()).await.is_ok() {} },
    );
    let start = Instant::now();
    while start.elapsed() < Duration::from_secs(2) {
        ping.send(()).await.unwrap();
        pongs.recv().await;
    }
}
