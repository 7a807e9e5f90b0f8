//! The request is still in the `BufWriter`, so both sides wait to read.

use tokio::io::{AsyncReadExt, AsyncWriteExt, BufWriter};
use tokio::net::{TcpListener, TcpStream};

#[tokio::main]
async fn main() -> std::io::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let address = listener.local_addr()?;
    tokio::spawn(async move {
        let (mut socket, _) = listener.accept().await?;
        let byte = socket.read_u8().await?; // waits: a socket
        socket.write_u8(byte).await
    });
    let mut client = BufWriter::new(TcpStream::connect(address).await?);
    client.write_u8(1).await?;
    client.read_u8().await?; // waits: a socket
    Ok(())
}
