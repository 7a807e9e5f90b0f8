//! A broken draft. It uploads 64 MiB to a slow server, and takes care to let other tasks run.
//! Predict: where are the bytes that the server has not read yet?

use std::io::{self, Write};
use std::process::ExitCode;

use launcher::{Output, Server, traced};
use tokio::runtime::Builder;
use tokio::task::yield_now;
use v5_writer::open_connection;

const WHY: &str = "\
`write` only queues, and yielding does not wait for the peer, so the upload piled up in memory.
The fix is `writer.drain().await?` after each write: see v5-writer/src/writer.rs.";

fn main() -> ExitCode {
    launcher::draft(WHY, fetch)
}

const MIB: usize = 1024 * 1024;

fn fetch(server: &Server, mut out: Output) -> io::Result<()> {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    // The server is busy for a moment before it begins to read.
    server.gate().open_later(runtime.handle());

    runtime.block_on(traced(async {
        let (mut reader, mut writer) = open_connection(&server.host(), server.port()).await?;
        let head = format!(
            "POST /slow-reader HTTP/1.1\r\nContent-Length: {}\r\n\r\n",
            64 * MIB
        );
        writer.write(head.as_bytes())?;

        let piece = vec![b'x'; MIB];
        for _ in 0..64 {
            writer.write(&piece)?;
            yield_now().await;

            // A real program has no such check. It grows until the system kills it.
            if writer.queued() > 8 * MIB {
                return Err(io::Error::other(
                    "the queue passed 8 MiB and was still growing",
                ));
            }
        }
        out.write_all(&reader.read_to_end().await?)
    }))
}
