//! Nothing gets patched: tasks switch only at an `.await` that you can see, and `std::net` still
//! blocks the thread. Code that must stay blocking needs a thread of its own.

use tokio::io::{self, AsyncReadExt, AsyncWriteExt, DuplexStream};

async fn ask(mut peer: DuplexStream) -> io::Result<()> {
    for number in [1, 2, 3] {
        peer.write_u8(number).await?;
        println!("ask: got {}", peer.read_u8().await?);
    }
    Ok(())
}

async fn answer(mut peer: DuplexStream) -> io::Result<()> {
    for _ in 0..3 {
        let number = peer.read_u8().await?;
        println!("answer: doubling {number}");
        peer.write_u8(number * 2).await?;
    }
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
pub async fn main() -> io::Result<()> {
    let (left, right) = io::duplex(64);
    for task in [tokio::spawn(ask(left)), tokio::spawn(answer(right))] {
        task.await??;
    }
    Ok(())
}
