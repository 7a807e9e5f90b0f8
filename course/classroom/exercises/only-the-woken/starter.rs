use std::collections::BTreeMap;
use std::future::poll_fn;
use std::task::Poll;

pub async fn join_all<F: Future>(futures: Vec<F>) -> Vec<F::Output> {
    let mut running = BTreeMap::from_iter(futures.into_iter().map(Box::pin).enumerate());
    let mut outputs = BTreeMap::new();
    poll_fn(|cx| {
        running.retain(|&index, future| match future.as_mut().poll(cx) {
            Poll::Ready(output) => {
                outputs.insert(index, output);
                false
            }
            Poll::Pending => true,
        });
        match running.len() {
            0 => Poll::Ready(()),
            _ => Poll::Pending,
        }
    })
    .await;
    outputs.into_values().collect()
}
