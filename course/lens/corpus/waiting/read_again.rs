//! A read times out. The next one finds the waker in place, so it takes no new clone.

use std::time::Duration;

use tokio::io::AsyncReadExt;
use tokio::net::{TcpListener, TcpStream};

async fn client() -> std::io::Result<u8> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let mut socket = TcpStream::connect(listener.local_addr()?).await?;
    let _ = tokio::time::timeout(Duration::from_millis(10), socket.read_u8()).await;
    socket.read_u8().await // waits: a socket
}

#[tokio::main]
async fn main() {
    let _ = tokio::spawn(client()).await; // waits
}
