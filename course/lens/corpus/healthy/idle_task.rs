//! A task that waits for ever is no hang while others work.

use std::time::Duration;

#[tokio::main]
async fn main() {
    tokio::spawn(std::future::pending::<()>());
    tokio::time::sleep(Duration::from_secs(2)).await;
}
// says: dropped unfinished at exit
