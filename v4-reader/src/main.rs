//! Fetches one URL and prints the response.

use std::io::{self, Write};
use std::process::ExitCode;

use launcher::{Output, Target, traced};
use tokio::runtime::Builder;
use v4_reader::ClientSession;

const NEWS: &str = "\
v4 hands the bytes back: the protocol feeds a `Reader`, and `main` reads from it.
Next: see a wake for each chunk with `cargo run -p v4-reader -- --scenario split --trace`.";

fn main() -> ExitCode {
    launcher::run(NEWS, fetch)
}

fn fetch(target: &Target, mut out: Output) -> io::Result<()> {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let session = ClientSession::new(&target.host, target.port).connect_timeout(target.timeout);

    runtime.block_on(traced(async {
        let mut reader = session.get(&target.path).await?;
        // `read_to_end` is shorter, but it would hold the whole response in memory.
        loop {
            let chunk = reader.read(256 * 1024).await?;
            if chunk.is_empty() {
                return Ok(());
            }
            // This blocks the thread while stdout is full. Here that is just what we want: the only
            // other task is the connection, which should not run ahead of us.
            out.write_all(&chunk)?;
        }
    }))
}
