//! A branch of `select!` is first in the lock's queue, and is not polled again.

use std::pin::pin;

use tokio::sync::Mutex;

async fn count(state: &Mutex<u32>) {
    *state.lock().await += 1; // may wait
}

#[tokio::main]
async fn main() {
    let state = Mutex::new(0);
    let guard = state.lock().await;
    let first = pin!(count(&state));
    tokio::select! {
        biased;
        () = first => {}
        () = tokio::task::yield_now() => {}
    }
    drop(guard);
    count(&state).await; // waits: has stopped polling
}
