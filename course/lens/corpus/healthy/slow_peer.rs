//! Sockets in a set of futures wait for a peer that takes its time.

use std::time::Duration;

use futures::StreamExt;
use tokio::io::AsyncReadExt;
use tokio::net::{TcpListener, TcpStream};

#[tokio::main]
async fn main() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    let fetch = |_| async move { TcpStream::connect(address).await?.read_u8().await };
    let fetches = futures::stream::iter(0..3).map(fetch).buffer_unordered(3);
    let peer = tokio::spawn(async move {
        tokio::time::sleep(Duration::from_secs(2)).await;
        drop(listener);
    });
    fetches.count().await;
    peer.await.unwrap();
}
