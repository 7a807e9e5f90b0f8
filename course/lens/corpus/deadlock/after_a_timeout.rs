//! A `recv` and a socket's `accept` time out and leave their wakers behind. The hang comes later.

use std::time::Duration;

use tokio::net::TcpListener;
use tokio::sync::{mpsc, watch};
use tokio::time::timeout;

async fn work() {
    let moment = Duration::from_millis(10);
    let (_sender, mut receiver) = mpsc::channel::<()>(1);
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (_config, mut changes) = watch::channel(0);
    let _ = timeout(moment, receiver.recv()).await;
    let _ = timeout(moment, std::future::poll_fn(|cx| listener.poll_accept(cx))).await;
    let _ = changes.changed().await; // waits: watch channel
}

#[tokio::main]
async fn main() {
    tokio::spawn(work()).await.unwrap(); // waits
}
