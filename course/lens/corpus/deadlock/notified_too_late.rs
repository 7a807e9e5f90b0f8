//! `notify_waiters` wakes only those who wait already. Idle tasks are not the cause.

use std::sync::Arc;

use tokio::sync::Notify;

#[tokio::main]
async fn main() {
    tokio::spawn(async {
        std::future::pending::<()>().await; // waits: pending()
    });
    tokio::spawn(std::future::pending::<()>());
    let ready = Arc::new(Notify::new());
    ready.notify_waiters();
    let task = tokio::spawn(async move {
        ready.notified().await; // waits: Notify
    });
    task.await.unwrap(); // waits
}
