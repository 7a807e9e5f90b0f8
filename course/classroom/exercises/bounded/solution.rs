pub async fn fetch_bounded<F>(requests: Vec<F>, limit: usize) -> Vec<F::Output>
where
    F: Future<Output: Send> + Send + 'static,
{
    let mut tasks = tokio::task::JoinSet::new();
    let mut results = Vec::new();
    for request in requests {
        if tasks.len() >= limit
            && let Some(ended) = tasks.join_next().await
        {
            // Nobody aborts these tasks, so an error is a panic. Pass it on, as `join_all` does.
            results
                .push(ended.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic())));
        }
        tasks.spawn(request);
    }
    results.extend(tasks.join_all().await);
    results
}
