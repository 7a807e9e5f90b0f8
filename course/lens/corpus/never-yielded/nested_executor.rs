//! Another executor's `block_on` holds the thread, for a message that is sent after it.

#[tokio::main]
async fn main() {
    let (sender, receiver) = tokio::sync::oneshot::channel();
    let _ = futures::executor::block_on(receiver);
    let _ = sender.send(());
}
