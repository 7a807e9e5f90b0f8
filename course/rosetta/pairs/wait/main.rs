//! A `JoinSet` owns its tasks: drop it, and those still pending are aborted. `select!` drops its
//! losers too. To let them run on, keep the set or call `detach_all`.

use tokio::sync::oneshot;
use tokio::task::{JoinError, JoinSet};

async fn quick() -> &'static str {
    "quick"
}

async fn slow(gate: oneshot::Receiver<()>) -> &'static str {
    let _ = gate.await;
    println!("slow ran on");
    "slow"
}

#[tokio::main(flavor = "current_thread")]
pub async fn main() -> Result<(), JoinError> {
    let (mut open, gate) = oneshot::channel();
    let mut tasks = JoinSet::new();
    tasks.spawn(slow(gate));
    tasks.spawn(quick());
    if let Some(first) = tasks.join_next().await {
        println!("first: {}, pending: {}", first?, tasks.len());
    }

    drop(tasks);
    open.closed().await; // Returns once `slow`, and its end of the gate, has been dropped.
    println!("slow was aborted");
    Ok(())
}
