use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

pub async fn shut_down(mut tasks: JoinSet<()>, stop: CancellationToken, grace: Duration) -> usize {
    stop.cancel();
    // `join_next` is cancel safe, so whatever the timeout interrupts is still in the set.
    let _ = timeout(grace, wait_for_all(&mut tasks)).await;
    let late = tasks.len();
    tasks.abort_all();
    wait_for_all(&mut tasks).await;
    late
}

async fn wait_for_all(tasks: &mut JoinSet<()>) {
    while tasks.join_next().await.is_some() {}
}
