//! This program hangs, and says nothing. Let `cargo lens` find out where.

use std::io;

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, BufStream, DuplexStream};

#[tokio::main(flavor = "current_thread")]
async fn main() -> io::Result<()> {
    let (client, server) = tokio::io::duplex(1024);
    tokio::spawn(greet(server));
    print!("{}", ask(client, "World").await?);
    Ok(())
}

async fn ask(socket: DuplexStream, name: &str) -> io::Result<String> {
    let mut socket = BufStream::new(socket);
    socket.write_all(format!("{name}\n").as_bytes()).await?;
    let mut greeting = String::new();
    socket.read_line(&mut greeting).await?;
    Ok(greeting)
}

async fn greet(socket: DuplexStream) -> io::Result<()> {
    let mut socket = BufReader::new(socket);
    let mut name = String::new();
    socket.read_line(&mut name).await?;
    socket.write_all(format!("Hello, {name}").as_bytes()).await
}
