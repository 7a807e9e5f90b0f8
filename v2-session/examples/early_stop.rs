//! A broken draft. It makes two requests, a quick one and a slow one, and runs until it is stopped.
//! Predict: how many responses does it print?

use std::io;
use std::process::ExitCode;

use launcher::{Output, Server, traced};
use tokio::runtime::Builder;
use tokio::sync::mpsc;
use v2_session::ClientSession;

const WHY: &str = "\
A stop ends the whole run, so the first `connection_lost` cut off the other request.
Each request needs an end of its own to wait for: see v3-waiter/src/waiter.rs.";

fn main() -> ExitCode {
    launcher::draft(WHY, fetch)
}

fn fetch(server: &Server, out: Output) -> io::Result<()> {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let session = ClientSession::new(&server.host(), server.port());
    let (stop, mut stopped) = mpsc::unbounded_channel();
    // The server sends the slow page a moment after the quick one.
    server.gate().open_after_an_answer(runtime.handle());

    runtime.block_on(traced(async {
        session.get("/delay", out.clone(), stop.clone()).await?;
        session.get("/", out, stop).await
    }))?;
    runtime.block_on(traced(stopped.recv())).transpose()?;

    // Each open connection still holds a `stop`.
    match stopped.sender_strong_count() {
        0 => Ok(()),
        open => Err(io::Error::other(format!(
            "main returned with {open} of 2 requests unanswered"
        ))),
    }
}
