//! `write_all` is `write` and `drain` in one. Lines need a `BufReader`, and where asyncio's stop at
//! 64 KiB, these have no limit until you add `take`.

use std::io::{self, Write};
use std::net::TcpListener;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

fn shout(listener: TcpListener) -> io::Result<()> {
    let (mut peer, _) = listener.accept()?;
    let text = io::read_to_string(&peer)?;
    peer.write_all(text.to_uppercase().as_bytes())
}

#[tokio::main(flavor = "current_thread")]
pub async fn main() -> io::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let (reader, mut writer) = TcpStream::connect(listener.local_addr()?)
        .await?
        .into_split();
    let peer = tokio::task::spawn_blocking(|| shout(listener));
    writer.write_all(b"one\ntwo\n").await?;
    writer.shutdown().await?;
    let mut lines = BufReader::new(reader.take(64 * 1024)).lines();
    while let Some(line) = lines.next_line().await? {
        println!("{line}");
    }
    peer.await?
}
