use tokio::task::{JoinError, JoinSet};

pub async fn supervise<F>(
    mut restarts: u32,
    mut start: impl FnMut() -> F,
) -> Result<F::Output, JoinError>
where
    F: Future<Output: Send> + Send + 'static,
{
    // A set of one, because a bare handle would leave the worker running if we were cancelled.
    let mut worker = JoinSet::new();
    loop {
        worker.spawn(start());
        match worker.join_next().await.expect("the set has a task") {
            Err(_) if restarts > 0 => restarts -= 1,
            ended => return ended,
        }
    }
}
