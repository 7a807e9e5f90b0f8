use futures::stream::{self, StreamExt};

pub async fn mirror<F>(downloads: Vec<F>, mut save: impl AsyncFnMut(String))
where
    F: Future<Output = String> + Send + 'static,
{
    // `map` is lazy, so a task is spawned only when `buffered` has a place for it.
    let spawn = |download| tokio_util::task::AbortOnDropHandle::new(tokio::spawn(download));
    let mut pages = stream::iter(downloads).map(spawn).buffered(3);
    while let Some(page) = pages.next().await {
        save(page.expect("no download panics")).await;
    }
}
