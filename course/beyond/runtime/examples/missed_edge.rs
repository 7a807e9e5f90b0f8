//! A broken draft, on our own runtime. It waits until the kernel has news of the socket, reads, and
//! waits again. Its buffer holds 8 bytes. Predict: how much of the response does it print?

use std::io::{self, Write};
use std::process::ExitCode;

use launcher::{Output, Server, traced};
use mio_runtime::{Runtime, block_on};
use tracing::trace;

const WHY: &str = "\
The kernel reports that bytes have come, and not that some are left. It had nothing new to say.
Try first, and wait only after `WouldBlock`: see course/beyond/runtime/src/socket.rs.";

fn main() -> ExitCode {
    launcher::draft(WHY, |server, out| {
        block_on(|runtime| traced(fetch(runtime, server, out)))?
    })
}

async fn fetch(runtime: Runtime, server: &Server, mut out: Output) -> io::Result<()> {
    let socket = runtime.connect(server.addr()).await?;
    socket.write_all(b"GET /split HTTP/1.1\r\n\r\n").await?;
    let mut buffer = [0; 8];
    loop {
        socket.next_event().await;
        let bytes = socket.read(&mut buffer).await?;
        trace!(bytes, "read");
        if bytes == 0 {
            return Ok(());
        }
        out.write_all(&buffer[..bytes])?;
    }
}
