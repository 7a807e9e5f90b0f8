//! Both ends of a small pipe write all that they have before they read.

use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream, duplex};

async fn exchange(mut end: DuplexStream) {
    end.write_all(&[0; 1000]).await.unwrap(); // waits: pipe
    end.read_exact(&mut [0; 1000]).await.unwrap();
}

#[tokio::main]
async fn main() {
    let (ours, theirs) = duplex(64);
    tokio::spawn(exchange(theirs));
    exchange(ours).await; // waits
}
