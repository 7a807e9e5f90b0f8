//! Stable Rust has no `yield` and no `async for`. `unfold` makes a `Stream` from a state and a step,
//! and `while let` pulls from it, once it is pinned.

use std::pin::pin;

use futures::stream::{self, Stream, StreamExt};

fn pages(last: u32) -> impl Stream<Item = String> {
    stream::unfold(1, move |number| async move {
        if number > last {
            return None;
        }
        println!("fetching {number}");
        tokio::task::yield_now().await;
        Some((format!("page {number}"), number + 1))
    })
}

#[tokio::main(flavor = "current_thread")]
pub async fn main() {
    let mut book = pin!(pages(2));
    println!("nothing is fetched yet");
    while let Some(page) = book.next().await {
        println!("got {page}");
    }
}
