//! `tokio::fs` uses threads too, but a write returns before its thread has finished, and `Drop`
//! cannot wait for it. Without `flush` you may read too early, and you miss the write's error.

use tokio::fs::File;
use tokio::io::{self, AsyncBufReadExt, AsyncWriteExt, BufReader};

#[tokio::main(flavor = "current_thread")]
pub async fn main() -> io::Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("notes.txt");
    let mut file = File::create(&path).await?;
    file.write_all(b"first line\nsecond line\n").await?;
    file.flush().await?;

    let mut lines = BufReader::new(File::open(&path).await?).lines();
    while let Some(line) = lines.next_line().await? {
        println!("read: {line}");
    }
    Ok(())
}
