//! A task yields until a flag is set, and nobody sets it.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

static DONE: AtomicBool = AtomicBool::new(false);

#[tokio::main]
async fn main() {
    let task = tokio::spawn(async {
        while !DONE.load(SeqCst) {
            tokio::task::yield_now().await; // waits: every poll
        }
    });
    task.await.unwrap(); // waits
}
