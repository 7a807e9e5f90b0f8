//! The barrier counts main, which never joins it.

use std::sync::Arc;

use tokio::sync::Barrier;

#[tokio::main]
async fn main() {
    let barrier = Arc::new(Barrier::new(3));
    let start = |barrier: Arc<Barrier>| async move {
        barrier.wait().await; // waits: barrier
    };
    let tasks = [(); 2].map(|()| tokio::spawn(start(barrier.clone())));
    futures::future::join_all(tasks).await; // waits: another task
}
