//! Fetches one URL and prints the response.

use std::io;
use std::process::ExitCode;

use launcher::{Output, Target, traced};
use tokio::runtime::Builder;
use v3_waiter::ClientSession;

const NEWS: &str = "\
v3 awaits a hand-written future that `connection_lost` wakes, so the runtime runs only once.
Next: see the wake with `cargo run -p v3-waiter -- --trace`, then `cargo run -p v4-reader`.";

fn main() -> ExitCode {
    launcher::run(NEWS, fetch)
}

fn fetch(target: &Target, out: Output) -> io::Result<()> {
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let session = ClientSession::new(&target.host, target.port).connect_timeout(target.timeout);

    runtime.block_on(traced(session.get(&target.path, out)))
}
