//! One task sleeps, and others wait for it on a channel and a lock.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Mutex, oneshot};

#[tokio::main]
async fn main() {
    let lock = Arc::new(Mutex::new(()));
    let guard = lock.clone().lock_owned().await;
    let (done, is_done) = oneshot::channel();
    tokio::spawn(async move {
        tokio::time::sleep(Duration::from_secs(2)).await;
        drop(guard);
        done.send(())
    });
    let _ = tokio::join!(lock.lock(), is_done);
}
