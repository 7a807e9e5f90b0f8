//! A broken draft. While a download fills `page`, it reports now and then how much has come. The
//! lock is tokio's, which may be held across an `.await`. Predict: what does the first report say?

use std::io;
use std::pin::pin;
use std::process::ExitCode;
use std::time::Duration;

use launcher::{Output, Server, traced};
use tokio::io::AsyncReadExt;
use tokio::runtime::Builder;
use tokio::sync::Mutex;
use tokio::time::sleep;
use v6_streams::ClientSession;

const WHY: &str = "\
The download holds the lock, and is polled only by `select!`, which has gone on to the other arm.
Let the loop own the bytes, and wait for nothing in an arm: see course/beyond/examples/progress.rs.";

fn main() -> ExitCode {
    launcher::draft(WHY, |server: &Server, _: Output| {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(traced(download(server)))
    })
}

async fn download(server: &Server) -> io::Result<()> {
    let session = ClientSession::new(&server.host(), server.port());
    let mut reader = session.get("/split").await?.take(4096);
    let page = Mutex::new(Vec::new());
    let mut download = pin!(async { reader.read_to_end(&mut *page.lock().await).await });
    loop {
        tokio::select! {
            biased;
            result = &mut download => return result.map(|bytes| println!("all {bytes} bytes")),
            () = sleep(Duration::from_millis(200)) => {
                // The rest of the page comes now.
                server.gate().open();
                let page = page.lock().await;
                println!("{} bytes so far", page.len());
            }
        }
    }
}
