//! Every task waits on a channel, and a plain thread has the sender.

use std::time::Duration;

#[tokio::main]
async fn main() {
    let (sender, mut receiver) = tokio::sync::mpsc::channel(1);
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_secs(2));
        sender.blocking_send(1)
    });
    let _ = tokio::spawn(async move { receiver.recv().await }).await;
}
