//! The other side takes the waker, and lets it fall.

use std::task::Poll;

#[tokio::main]
async fn main() {
    let signal = std::future::poll_fn(|cx| {
        let waker = cx.waker().clone(); // waits: waker
        tokio::spawn(async move {
            tokio::time::sleep(std::time::Duration::from_millis(50)).await;
            drop(waker);
        });
        Poll::<()>::Pending
    });
    signal.await; // waits
}
