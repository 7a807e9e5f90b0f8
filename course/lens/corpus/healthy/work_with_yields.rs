//! A long computation that lets others have their turn.

use std::time::{Duration, Instant};

#[tokio::main]
async fn main() {
    let start = Instant::now();
    while start.elapsed() < Duration::from_secs(2) {
        std::thread::sleep(Duration::from_millis(1));
        tokio::task::yield_now().await;
    }
}
