//! The producers are awaited before anything is read.

use tokio::sync::mpsc;
use tokio::task::JoinSet;

#[tokio::main]
async fn main() {
    let (sender, mut receiver) = mpsc::channel(2);
    let mut producers = JoinSet::new();
    for number in 0..50 {
        let sender = sender.clone();
        producers.spawn(async move {
            sender.send(number).await // waits: room in a full channel
        });
    }
    producers.join_all().await; // waits: another task
    receiver.recv().await;
}
// says: and 47 more like it
