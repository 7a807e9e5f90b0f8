//! A broken draft. A test stops tokio's clock, so as not to wait for its timeouts, and gives a real
//! server ten seconds. The server needs half of one. Predict: does the test pass?

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use beyond::fetch;
use launcher::{Output, Server, traced};
use tokio::runtime::Builder;
use tokio::time::timeout;
use v6_streams::ClientSession;

const WHY: &str = "\
A paused clock jumps to the next timer whenever no task can run. It does not wait for a socket.
Put both ends on the same runtime, with `duplex`: see course/beyond/tests/beyond/hello.rs.";

fn main() -> ExitCode {
    launcher::draft(WHY, |server: &Server, mut out: Output| {
        out.write_all(the_server_answers_in_time(server)?.as_bytes())
    })
}

fn the_server_answers_in_time(server: &Server) -> io::Result<String> {
    // This is the runtime that `#[tokio::test(start_paused = true)]` makes.
    let mut builder = Builder::new_current_thread();
    let runtime = builder.enable_all().start_paused(true).build()?;
    let session = ClientSession::new(&server.host(), server.port());

    runtime.block_on(traced(async {
        let response = timeout(Duration::from_secs(10), fetch(&session, "/delay")).await;
        response.map_err(|_| io::Error::other("no answer in 10 seconds"))?
    }))
}
