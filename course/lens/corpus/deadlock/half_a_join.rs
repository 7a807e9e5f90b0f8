//! One half of `join!` has finished. The other keeps the waker that it has, and takes no new one.

use std::time::Duration;

use tokio_util::sync::CancellationToken;

async fn serve(token: &CancellationToken) {
    token.cancelled().await; // waits: token
}

async fn warm_up() {
    tokio::time::sleep(Duration::from_millis(10)).await;
}

#[tokio::main]
async fn main() {
    let task = tokio::spawn(async {
        let token = CancellationToken::new();
        tokio::join!(serve(&token), warm_up()); // waits
    });
    task.await.unwrap(); // waits
}
