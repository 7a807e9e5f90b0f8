//! The future looks at a flag, and has no use for its `Context`. A server task is idle meanwhile.

use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::task::{Context, Poll};

static READY: AtomicBool = AtomicBool::new(false);

struct Ready;

impl Future for Ready {
    type Output = ();

    fn poll(self: Pin<&mut Self>, _: &mut Context) -> Poll<()> {
        match READY.load(SeqCst) {
            true => Poll::Ready(()),
            false => Poll::Pending,
        }
    }
}

#[tokio::main]
async fn main() {
    tokio::spawn(async {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
        listener.accept().await // waits: a socket
    });
    tokio::time::sleep(std::time::Duration::from_millis(1)).await;
    Ready.await; // waits: kept no waker
}
