//! The futures of a set have wakers of their own, which tokio does not report.

use std::time::Duration;

use futures::StreamExt;

#[tokio::main]
async fn main() {
    let naps = [10, 2000].map(|time| tokio::time::sleep(Duration::from_millis(time)));
    let set = futures::stream::FuturesUnordered::from_iter(naps);
    let _ = tokio::spawn(set.count()).await;
}
