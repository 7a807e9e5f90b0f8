//! The worker has panicked, and a spare sender hides that from main.

use tokio::sync::broadcast;

#[tokio::main]
async fn main() {
    let (sender, mut receiver) = broadcast::channel::<u32>(1);
    let theirs = sender.clone();
    tokio::spawn(async move { theirs.send("ten".parse().expect("a number")) });
    let _ = receiver.recv().await; // waits: broadcast
}
// says: panicked at
