//! Fetches one URL and prints the response.

use std::io;
use std::process::ExitCode;

use launcher::{Output, Target, traced};
use tokio::runtime::Builder;
use tokio::sync::mpsc;
use v2_session::ClientSession;

const NEWS: &str = "\
v2 moved HTTP out of the protocol: `ClientSession::get` builds and sends the request.
Next: see what still hurts with `cargo run -p v2-session --example early_stop`.";

fn main() -> ExitCode {
    launcher::run(NEWS, fetch)
}

fn fetch(target: &Target, out: Output) -> io::Result<()> {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let session = ClientSession::new(&target.host, target.port);
    let (stop, mut stopped) = mpsc::unbounded_channel();

    // The first run ends as soon as we are connected.
    runtime.block_on(traced(session.get(&target.path, out, stop)))?;

    // This runtime runs tasks only inside `block_on`. The second run lasts until `connection_lost`.
    let result = runtime.block_on(traced(stopped.recv()));
    result.unwrap_or_else(|| Err(io::Error::other("the connection task panicked")))
}
