//! The loop's body needs a permit that the stream's futures hold, and they are not polled meanwhile.

use futures::StreamExt;
use tokio::sync::Semaphore;

#[tokio::main]
async fn main() {
    let pool = &Semaphore::new(2);
    let query = |number: u64| async move {
        let _connection = pool.acquire().await;
        tokio::time::sleep(std::time::Duration::from_millis(number * 300)).await;
    };
    let mut rows = futures::stream::iter(1..9).map(query).buffered(4);
    while rows.next().await.is_some() {
        let _connection = pool.acquire().await; // waits: a permit
    }
}
