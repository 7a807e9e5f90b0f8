//! The answer comes from another runtime, on another thread.

use std::time::Duration;

#[tokio::main]
async fn main() {
    let (sender, receiver) = tokio::sync::oneshot::channel();
    std::thread::spawn(|| {
        tokio::runtime::Runtime::new().unwrap().block_on(async {
            tokio::time::sleep(Duration::from_secs(2)).await;
            sender.send(())
        })
    });
    receiver.await.unwrap();
}
