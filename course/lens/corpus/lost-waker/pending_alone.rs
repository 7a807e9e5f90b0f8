//! Main waits for ever on purpose, but its only task has ended. An old `recv` still has its waker.

#[tokio::main]
async fn main() {
    let (_sender, mut receiver) = tokio::sync::mpsc::channel::<()>(1);
    tokio::select! {
        biased;
        _ = receiver.recv() => {}
        () = async {} => {}
    }
    std::future::pending::<()>().await; // waits: pending()
}
