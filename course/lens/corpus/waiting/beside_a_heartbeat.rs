//! Main waits for a message that never comes. A heartbeat ticks, and might send it for all we know.

use std::time::Duration;

#[tokio::main]
async fn main() {
    tokio::spawn(async {
        loop {
            tokio::time::sleep(Duration::from_millis(200)).await; // may wait
        }
    });
    let (_sender, mut receiver) = tokio::sync::mpsc::channel::<()>(1);
    receiver.recv().await; // waits: a message
}
