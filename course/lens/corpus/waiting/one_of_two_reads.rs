//! Of two reads under `join!`, the one that began later has finished.

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

async fn silent(mut socket: TcpStream) {
    let _ = socket.read_u8().await; // waits: a socket
}

async fn answered(mut socket: TcpStream) {
    let _ = socket.read_u8().await;
}

#[tokio::main]
async fn main() -> std::io::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let second = TcpStream::connect(listener.local_addr()?).await?;
    let (mut peer, _) = listener.accept().await?;
    let first = TcpStream::connect(listener.local_addr()?).await?;
    let task = tokio::spawn(async {
        tokio::join!(silent(first), answered(second)); // waits
    });
    tokio::time::sleep(std::time::Duration::from_millis(50)).await;
    peer.write_u8(1).await?;
    Ok(task.await?) // waits
}
