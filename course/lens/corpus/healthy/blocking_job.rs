//! A long job, which runs a future of its own to its end.

use std::time::Duration;

#[tokio::main]
async fn main() {
    let runtime = tokio::runtime::Handle::current();
    let job = tokio::task::spawn_blocking(move || {
        std::thread::sleep(Duration::from_millis(1300));
        runtime.block_on(async { tokio::time::sleep(Duration::from_millis(1300)).await });
    });
    job.await.unwrap();
}
