//! Two transfers lock the same accounts in opposite orders, while a heartbeat goes on.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Barrier, Mutex};

async fn transfer(from: Arc<Mutex<i32>>, to: Arc<Mutex<i32>>, both: Arc<Barrier>) {
    let mut from = from.lock().await;
    both.wait().await;
    let mut to = to.lock().await; // waits: held by task
    (*from, *to) = (*from - 1, *to + 1);
}

#[tokio::main]
async fn main() {
    let (a, b) = (Arc::new(Mutex::new(5)), Arc::new(Mutex::new(5)));
    let both = Arc::new(Barrier::new(2));
    tokio::spawn(transfer(a.clone(), b.clone(), both.clone()));
    tokio::spawn(transfer(b, a, both));
    loop {
        tokio::time::sleep(Duration::from_millis(200)).await; // may wait
    }
}
