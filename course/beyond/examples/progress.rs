//! The fix for `parked_lock`. The loop owns the bytes, and each branch is one short step that is
//! safe to cancel. So there is no lock, and no future is left half done while an arm runs.

use std::io;
use std::time::Duration;

use test_server::Server;
use tokio::io::AsyncReadExt;
use tokio::time::{Instant, interval_at};
use v6_streams::ClientSession;

const PERIOD: Duration = Duration::from_millis(200);

#[lens::watch]
#[tokio::main(flavor = "current_thread")]
async fn main() -> io::Result<()> {
    download(&Server::gated()?).await
}

async fn download(server: &Server) -> io::Result<()> {
    let session = ClientSession::new(&server.host(), server.port());
    let mut reader = session.get("/split").await?.take(4096);
    let mut page = Vec::new();
    // A `sleep` in the loop would start again at every read. An interval keeps its own time.
    let mut ticks = interval_at(Instant::now() + PERIOD, PERIOD);
    loop {
        tokio::select! {
            read = reader.read_buf(&mut page) => if read? == 0 {
                println!("all {} bytes", page.len());
                return Ok(());
            },
            _ = ticks.tick() => {
                // The rest of the page comes now.
                server.gate().open();
                println!("{} bytes so far", page.len());
            }
        }
    }
}
