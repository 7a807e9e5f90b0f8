//! The accept loop is yours to write, and so is what it does about an error. A task's `Err` is
//! logged by nobody. The book's server adds a limit, a deadline and a shutdown.

use std::{io, time::Duration};

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

async fn greet(mut socket: TcpStream) -> io::Result<()> {
    let mut line = b"Hello, ".to_vec();
    let mut reader = BufReader::new((&mut socket).take(1024));
    reader.read_until(b'\n', &mut line).await?;
    socket.write_all(&line).await
}

async fn serve(listener: TcpListener) {
    loop {
        match listener.accept().await {
            Ok((socket, _)) => drop(tokio::spawn(greet(socket))),
            Err(_) => tokio::time::sleep(Duration::from_millis(100)).await,
        }
    }
}

#[tokio::main(flavor = "current_thread")]
pub async fn main() -> io::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let address = listener.local_addr()?;
    tokio::spawn(serve(listener));
    for name in ["one", "two"] {
        let (mut socket, mut greeting) = (TcpStream::connect(address).await?, String::new());
        socket.write_all(format!("{name}\n").as_bytes()).await?;
        socket.read_to_string(&mut greeting).await?;
        print!("{greeting}");
    }
    Ok(())
}
