use std::io;
use std::time::Duration;

use futures::future::BoxFuture;
use tokio::io::{AsyncWriteExt, DuplexStream, duplex};
use tokio::time::timeout;

pub trait Lines: Send {
    /// Call it like an `async fn`. It gives the next line, without its `\n`.
    fn next_line(&mut self) -> BoxFuture<'_, io::Result<String>>;
}

/// Makes the reader that is to be tested.
pub type Open = fn(DuplexStream) -> Box<dyn Lines>;

pub async fn test_cancel_safety(open: Open) {
    todo!()
}
