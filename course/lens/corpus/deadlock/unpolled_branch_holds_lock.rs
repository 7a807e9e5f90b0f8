//! A branch of `select!` has the lock, and is not polled while the other branch's body runs.

use std::pin::pin;
use std::time::Duration;

use tokio::sync::Mutex;
use tokio::time::sleep;

async fn slow_update(state: &Mutex<u32>) {
    let mut state = state.lock().await;
    sleep(Duration::from_secs(600)).await;
    *state += 1;
}

async fn work() {
    let state = Mutex::new(0);
    let update = pin!(slow_update(&state));
    tokio::select! {
        biased;
        () = update => {}
        () = sleep(Duration::from_millis(10)) => {
            *state.lock().await += 1; // waits: held by task 1 itself
        }
    }
}

#[tokio::main]
async fn main() {
    tokio::spawn(work()).await.unwrap(); // waits
}
