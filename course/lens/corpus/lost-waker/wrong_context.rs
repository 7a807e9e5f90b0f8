//! A stream's adapter polls its channel with a waker that does nothing.

use std::task::{Context, Waker};

use futures::StreamExt;

#[tokio::main]
async fn main() {
    let (_sender, mut receiver) = tokio::sync::mpsc::channel::<u32>(1);
    let mut numbers = futures::stream::poll_fn(|_| {
        let mut cx = Context::from_waker(Waker::noop());
        receiver.poll_recv(&mut cx)
    });
    numbers.next().await; // waits: kept no waker
}
