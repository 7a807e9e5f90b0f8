//! The future asks to be polled again at once, instead of storing its waker.

use std::task::Poll;

#[tokio::main]
async fn main() {
    let busy = std::future::poll_fn(|cx| {
        cx.waker().wake_by_ref(); // waits: every poll
        Poll::<()>::Pending
    });
    busy.await; // waits
}
