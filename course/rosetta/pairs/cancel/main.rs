//! Cancelling is dropping. The future is never polled again, so it has nothing to catch, and `Drop`
//! cannot await. For a goodbye that needs I/O, ask the task to stop through a channel instead.

use std::error::Error;

use tokio::sync::oneshot;

struct Cleanup;

impl Drop for Cleanup {
    fn drop(&mut self) {
        println!("dropped, with no way to await a goodbye");
    }
}

async fn worker(started: oneshot::Sender<()>) {
    let _cleanup = Cleanup; // A bare `_` would drop it on this line.
    println!("working");
    let _ = started.send(());
    std::future::pending::<()>().await;
}

#[tokio::main(flavor = "current_thread")]
pub async fn main() -> Result<(), Box<dyn Error>> {
    let (started, has_started) = oneshot::channel();
    let task = tokio::spawn(worker(started));
    has_started.await?;
    task.abort();
    if task.await.is_err_and(|error| error.is_cancelled()) {
        println!("the task was cancelled");
    }
    Ok(())
}
