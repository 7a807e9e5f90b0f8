//! A broken draft. When the status line is slow to come, it stops waiting and tries again.
//! Predict: what is in `line` in the end?

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use launcher::{Output, Server, traced};
use tokio::io::{AsyncBufReadExt, AsyncReadExt};
use tokio::runtime::Builder;
use tokio::time::timeout;
use tracing::trace;
use v6_streams::ClientSession;

const WHY: &str = "\
The timeout dropped the `read_line` future, and with it the half line that it had gathered.
The fix is `read_until(b'\\n', &mut bytes)`, which gathers in your buffer instead.";

fn main() -> ExitCode {
    launcher::draft(WHY, fetch)
}

fn fetch(server: &Server, mut out: Output) -> io::Result<()> {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let session = ClientSession::new(&server.host(), server.port());

    runtime.block_on(traced(async {
        let mut reader = session.get("/half-line").await?.take(4096);
        // The first half of the line is here.
        let first = reader.fill_buf().await?.len();
        trace!(bytes = first, "read");

        let mut line = String::new();
        while timeout(Duration::from_millis(200), reader.read_line(&mut line))
            .await
            .is_err()
        {
            trace!(kept = line.len(), lost = first - line.len(), "timed_out");
            // The second half comes now.
            server.gate().open();
            let second = reader.fill_buf().await?.len();
            trace!(bytes = second, "read");
        }

        let line = String::from_utf8_lossy(line.as_ref());
        if !line.starts_with("HTTP/") {
            return Err(io::Error::other(format!(
                "the status line came out as {line:?}"
            )));
        }
        let mut rest = Vec::new();
        reader.read_to_end(&mut rest).await?;
        out.write_all(&[line.as_bytes(), &rest].concat())
    }))
}
