use std::io::{self, ErrorKind};

use futures::future::BoxFuture;
use tokio::io::{AsyncWriteExt, DuplexStream, duplex};

/// Call it like an `async fn`: `read_frame(&mut socket).await`.
pub type ReadFrame = fn(&mut DuplexStream) -> BoxFuture<'_, io::Result<Option<Vec<u8>>>>;

pub async fn test_read_frame(read_frame: ReadFrame) {
    // One byte at a time, and then everything in one piece.
    for room in [1, 64] {
        let mut socket = sending(b"\x03one\x00\x03two", room);
        for expected in [Some(&b"one"[..]), Some(b""), Some(b"two"), None] {
            let frame = read_frame(&mut socket).await.expect("no error");
            assert_eq!(frame.as_deref(), expected);
        }
    }
    for cut_off in [&b"\x03on"[..], b"\x03"] {
        let result = read_frame(&mut sending(cut_off, 64)).await;
        assert_eq!(
            result.expect_err("an error").kind(),
            ErrorKind::UnexpectedEof
        );
    }
}

/// The peer closes after `bytes`, so no read can wait for ever.
fn sending(bytes: &'static [u8], room: usize) -> DuplexStream {
    let (mut peer, socket) = duplex(room);
    tokio::spawn(async move { peer.write_all(bytes).await });
    socket
}
