//! The futures of a set wait for a lock that their own task holds.

use futures::StreamExt;
use futures::stream::FuturesUnordered;
use tokio::sync::Mutex;

async fn add(total: &Mutex<u32>, number: u32) {
    *total.lock().await += number; // waits: held by main itself
}

#[tokio::main]
async fn main() {
    let total = Mutex::new(0);
    let _guard = total.lock().await;
    let additions = FuturesUnordered::from_iter((0..100).map(|number| add(&total, number)));
    additions.count().await; // waits
}
