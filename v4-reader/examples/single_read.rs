//! A broken draft. The response is 71 bytes long, so it makes one read of up to 4,096.
//! Predict: what does it print?

use std::io::{self, Write};
use std::process::ExitCode;

use launcher::{Output, Server, traced};
use tokio::runtime::Builder;
use v4_reader::ClientSession;

const WHY: &str = "\
A read returns what has arrived so far, however much you ask for, and the body came later.
The fix is to read until EOF: `read_to_end` in v4-reader/src/reader.rs has the loop.";

fn main() -> ExitCode {
    launcher::draft(WHY, fetch)
}

fn fetch(server: &Server, mut out: Output) -> io::Result<()> {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let session = ClientSession::new(&server.host(), server.port());
    // The server sends the body a moment after the head.
    server.gate().open_later(runtime.handle());

    runtime.block_on(traced(async {
        let mut reader = session.get("/split").await?;
        let response = reader.read(4096).await?;
        out.write_all(&response)
    }))
}
