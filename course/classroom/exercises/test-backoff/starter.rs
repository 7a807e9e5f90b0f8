use std::io;
use std::sync::{Arc, Mutex};

use futures::future::BoxFuture;
use tokio::time::Instant;

/// One try, which takes no time. Make one with `Box::new(move || ...)`.
pub type Attempt = Box<dyn FnMut() -> io::Result<u32> + Send>;

/// Call it like an `async fn`: `retry(tries, attempt).await`.
pub type Retry = fn(u32, Attempt) -> BoxFuture<'static, io::Result<u32>>;

pub async fn test_retry(retry: Retry) {
    todo!()
}
