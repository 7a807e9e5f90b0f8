use std::io::{self, ErrorKind};

use futures::future::BoxFuture;
use tokio::io::{AsyncWriteExt, DuplexStream, duplex};

/// Call it like an `async fn`: `read_frame(&mut socket).await`.
pub type ReadFrame = fn(&mut DuplexStream) -> BoxFuture<'_, io::Result<Option<Vec<u8>>>>;

pub async fn test_read_frame(read_frame: ReadFrame) {
    todo!()
}
