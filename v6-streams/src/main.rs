//! Fetches one URL and prints the response.

use std::io::{self, Write};
use std::process::ExitCode;

use launcher::{Output, Target, traced};
use tokio::io::AsyncReadExt;
use tokio::runtime::Builder;
use tracing::trace;
use v6_streams::ClientSession;

const NEWS: &str = "\
v6 deletes all that we built: tokio's own streams do the same, with no connection task.
Next: compare `cargo run -p v6-streams -- --trace` with v5, then start `cargo class`.";

fn main() -> ExitCode {
    launcher::run(NEWS, fetch)
}

fn fetch(target: &Target, mut out: Output) -> io::Result<()> {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let session = ClientSession::new(&target.host, target.port).connect_timeout(target.timeout);

    runtime.block_on(traced(async {
        let mut reader = session.get(&target.path).await?;
        let mut chunk = Vec::with_capacity(256 * 1024);
        // `read_to_end` is shorter, but it would hold the whole response in memory.
        loop {
            chunk.clear();
            reader.read_buf(&mut chunk).await?;
            trace!(bytes = chunk.len(), "read");
            if chunk.is_empty() {
                return Ok(());
            }
            // This blocks the thread while stdout is full. Here that does no harm: there is no
            // other task to hold up.
            out.write_all(&chunk)?;
        }
    }))
}
