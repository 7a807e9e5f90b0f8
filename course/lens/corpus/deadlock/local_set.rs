//! A local task waits for a value that main sends only after it has finished.

use tokio::sync::oneshot;
use tokio::task::{LocalSet, spawn_local};

#[tokio::main]
async fn main() {
    let (sender, receiver) = oneshot::channel::<()>();
    let work = async {
        let task = spawn_local(async {
            receiver.await // waits: oneshot
        });
        let _ = task.await; // waits: another task
        sender.send(())
    };
    let _ = LocalSet::new().run_until(work).await; // waits
}
