//! `timeout` takes an `async` block, and drops it when time runs out. No more of the block runs, so
//! cleanup that has to await goes after the `timeout`.

use std::future::pending;

use tokio::task::yield_now;
use tokio::time::{Duration, timeout};

#[tokio::main(flavor = "current_thread")]
pub async fn main() {
    let mut steps = Vec::new();
    let block = async {
        steps.push("began");
        pending::<()>().await;
        steps.push("never reached");
    };
    if timeout(Duration::from_millis(10), block).await.is_err() {
        steps.push("timed out");
    }
    yield_now().await;
    steps.push("said goodbye");
    println!("{}", steps.join(", "));
}
