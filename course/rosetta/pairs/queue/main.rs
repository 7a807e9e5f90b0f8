//! A channel has two ends, and each notices when the other is gone. So there is no sentinel, but
//! one sender that you forget to drop keeps the receiver waiting for ever.

use tokio::sync::mpsc;

async fn produce(queue: mpsc::Sender<u32>) {
    for number in 0..3 {
        // Waits while the channel is full.
        if queue.send(number).await.is_err() {
            return;
        }
    }
}

#[tokio::main(flavor = "current_thread")]
pub async fn main() {
    let (sender, mut receiver) = mpsc::channel(1);
    tokio::spawn(produce(sender));
    while let Some(number) = receiver.recv().await {
        println!("got {number}");
    }
    println!("the producer is done");

    let (sender, receiver) = mpsc::channel(1);
    drop(receiver);
    if let Err(mpsc::error::SendError(number)) = sender.send(3).await {
        println!("nobody will read {number}, and the send failed");
    }
}
