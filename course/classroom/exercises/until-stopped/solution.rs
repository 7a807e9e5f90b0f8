use futures::stream::{Stream, StreamExt};

pub async fn collect_until<T>(
    items: impl Stream<Item = T>,
    stop: impl Future<Output = ()>,
) -> Vec<T> {
    let (mut items, mut stop) = (std::pin::pin!(items), std::pin::pin!(stop));
    let mut collected = Vec::new();
    loop {
        tokio::select! {
            biased;
            () = &mut stop => return collected,
            item = items.next() => match item {
                Some(item) => collected.push(item),
                None => return collected,
            },
        }
    }
}
