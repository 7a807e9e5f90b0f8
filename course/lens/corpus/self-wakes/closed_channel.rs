//! A closed channel is always ready, and the loop does not look at what it gives.

#[tokio::main]
async fn main() {
    let (_, mut receiver) = tokio::sync::mpsc::channel::<u32>(1);
    loop {
        receiver.recv().await; // waits: every poll
    }
}
