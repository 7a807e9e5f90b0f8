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
    let (mut peer, socket) = duplex(64);
    let mut lines = open(socket);
    let mut got = Vec::new();
    // A call is dropped after every byte but a line's last, and so also inside the é.
    for byte in "café\nau lait\n".bytes() {
        peer.write_all(&[byte]).await.expect("there is room");
        if let Ok(line) = timeout(Duration::from_secs(1), lines.next_line()).await {
            got.push(line.expect("no error"));
        }
    }
    assert_eq!(got, ["café", "au lait"]);
}
