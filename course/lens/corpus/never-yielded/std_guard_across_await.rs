//! One future holds a `std` guard across an `.await`, and the other blocks the thread on that lock.

use std::sync::Mutex;

async fn update(count: &Mutex<u32>) {
    let mut count = count.lock().unwrap();
    tokio::task::yield_now().await;
    *count += 1;
}

#[tokio::main]
async fn main() {
    let count = Mutex::new(0);
    tokio::join!(update(&count), update(&count));
}
