//! `timeout` drops what it waits for. That cancels a plain future, but a `JoinHandle` is only a way
//! to listen: the task survives unless you `abort` it.

use std::sync::Arc;

use tokio::sync::Notify;
use tokio::time::{Duration, timeout};

const LIMIT: Duration = Duration::from_millis(10);

async fn job(gate: Arc<Notify>) -> &'static str {
    gate.notified().await;
    "finished"
}

#[tokio::main(flavor = "current_thread")]
pub async fn main() {
    let gate = Arc::new(Notify::new());
    if timeout(LIMIT, job(gate.clone())).await.is_err() {
        println!("the coroutine timed out");
    }

    let mut task = tokio::spawn(job(gate.clone()));
    if timeout(LIMIT, &mut task).await.is_err() {
        println!("the task timed out");
    }

    gate.notify_one();
    match task.await {
        Ok(result) => println!("the task survived, and {result}"),
        Err(error) => println!("{error}"),
    }
}
