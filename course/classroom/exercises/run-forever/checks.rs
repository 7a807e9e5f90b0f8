use std::io;

use probe::Mistake::{AbandonedTask, SwallowedError};
use probe::test_server::{Act, Server};
use probe::{Sink, expect, expect_ok, note};

use crate::answer::fetch;

probe::exercise! {
    checks: [the_response_is_there_when_fetch_returns, a_reset_is_an_error],
    demo: demo,
}

fn the_response_is_there_when_fetch_returns() {
    let (server, out) = (expect_ok("test-server", Server::start()), Sink::default());
    expect_ok("fetch", fetch(&server.host(), server.port(), out.clone()));
    note(&format!(
        "`fetch` returns, and `out` has {} bytes",
        out.bytes().len()
    ));
    let whole = out.count("Hello, World!") == 1;
    expect(
        AbandonedTask,
        whole,
        "The connection's task had not finished.",
    );
}

fn a_reset_is_an_error() {
    let server = Server::scripted([Act::send("HTTP/1.1 2"), Act::Reset]);
    let server = expect_ok("test-server", server);
    let failed = fetch(&server.host(), server.port(), Sink::default()).is_err();
    expect(
        SwallowedError,
        failed,
        "The server reset the connection, and `fetch` said `Ok`.",
    );
}

fn demo() {
    let server = expect_ok("test-server", Server::start());
    let result = fetch(&server.host(), server.port(), io::stdout());
    println!("\n`fetch` returned {result:?}");
}
