//! A broken draft. It connects, and expects the callbacks to do the rest.
//! Predict: how much of the response does it print?

use std::io;
use std::process::ExitCode;

use launcher::{Output, Server, traced};
use tokio::runtime::Builder;
use tokio::sync::mpsc;
use v1_protocol::{ClientProtocol, create_connection};

const WHY: &str = "\
This runtime runs tasks only inside `block_on`, which returned once the socket was connected.
The fix is a second `block_on`: see v1-protocol/src/main.rs.";

fn main() -> ExitCode {
    launcher::draft(WHY, fetch)
}

fn fetch(server: &Server, out: Output) -> io::Result<()> {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let (stop, _stopped) = mpsc::unbounded_channel();
    let protocol = ClientProtocol::new(&server.host(), server.port(), "/", out, stop)?;

    runtime.block_on(traced(create_connection(
        &server.host(),
        server.port(),
        protocol,
    )))?;
    Ok(())
}
