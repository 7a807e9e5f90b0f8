//! Fetches one URL and prints the response.

use std::io;
use std::process::ExitCode;

use launcher::{Output, Target, traced};
use tokio::runtime::Builder;
use tokio::sync::mpsc;
use v1_protocol::{ClientProtocol, create_connection};

const NEWS: &str = "\
v1 is callbacks: one sent the request, one printed the bytes, one stopped the runtime.
Next: watch them with `cargo run -p v1-protocol -- --trace`, then `cargo run -p v2-session`.";

fn main() -> ExitCode {
    launcher::run(NEWS, fetch)
}

fn fetch(target: &Target, out: Output) -> io::Result<()> {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let (stop, mut stopped) = mpsc::unbounded_channel();
    let protocol = ClientProtocol::new(&target.host, target.port, &target.path, out, stop)?;

    // The first run ends as soon as we are connected.
    let connect = create_connection(&target.host, target.port, protocol);
    runtime.block_on(traced(connect))?;

    // This runtime runs tasks only inside `block_on`. The second run lasts until `connection_lost`.
    let result = runtime.block_on(traced(stopped.recv()));
    result.unwrap_or_else(|| Err(io::Error::other("the connection task panicked")))
}
