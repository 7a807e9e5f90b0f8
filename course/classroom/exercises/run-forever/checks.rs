use std::io::{self, ErrorKind, Write};
use std::sync::{Arc, OnceLock};

use probe::Mistake::{AbandonedTask, Deadlock, SwallowedError, UndrivenRuntime, WrongResult};
use probe::test_server::{Act, Server};
use probe::{Hold, Sink, expect, expect_bytes, expect_error, expect_ok, hold_back, if_stuck, note};
use tokio::runtime::{Handle, RuntimeFlavor};

use crate::answer::fetch;

probe::exercise! {
    checks: [fetch_waits_for_as_long_as_it_takes, a_failure_is_an_error, a_failed_connect_is_an_error],
    demo: demo,
}

/// An `out` that also calls a function, from inside the answer's runtime.
struct Out(Sink, Box<dyn FnMut() + Send>);

impl Write for Out {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1();
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        // Only on one thread can the checker make timers run out, and so rule them out.
        let flavor = Handle::try_current().map(|runtime| runtime.runtime_flavor());
        let mistake = if matches!(flavor, Ok(RuntimeFlavor::CurrentThread)) {
            Deadlock
        } else {
            WrongResult
        };
        if_stuck(mistake, "The connection is over, and `fetch` still waits.");
        self.0.flush()
    }
}

fn fetch_waits_for_as_long_as_it_takes() {
    let (head, body) = ("HTTP/1.1 200 OK\r\n\r\n", "Hello, World!");
    let server = Server::scripted([Act::send(head), Act::PAUSE, Act::send(body)]);
    let (server, out) = (expect_ok("test-server", server), Sink::default());
    let (hold, gate) = (Arc::new(OnceLock::<Hold>::new()), server.gate());
    let first_write = hold.clone();
    let on_write = move || {
        let gate = gate.clone();
        first_write
            .get_or_init(|| hold_back("the server keeps the body back", move || gate.open()));
    };
    let undriven = "`fetch` is blocked, and the connection's task has not run.";
    if_stuck(UndrivenRuntime, undriven);
    let result = fetch(
        &server.host(),
        server.port(),
        Out(out.clone(), Box::new(on_write)),
    );
    note(&format!(
        "`fetch` returns {result:?}, and `out` has {} bytes",
        out.bytes().len()
    ));
    let waited = hold.get().is_some_and(Hold::was_waited_for) && out.flushes() > 0;
    expect(
        AbandonedTask,
        waited,
        "`fetch` returned, and the connection's task had not finished.",
    );
    expect_ok("fetch", result);
    expect_bytes(
        AbandonedTask,
        "`out`",
        Ok(out.bytes()),
        [head, body].concat(),
    );
}

fn a_failure_is_an_error() {
    let server = Server::scripted([Act::send("HTTP/1.1 2"), Act::Reset]);
    let server = expect_ok("test-server", server);
    let out = Out(Sink::default(), Box::new(|| ()));
    let failed = fetch(&server.host(), server.port(), out).is_err();
    expect(
        SwallowedError,
        failed,
        "The server reset the connection, and `fetch` said `Ok`.",
    );

    let server = expect_ok("test-server", Server::start());
    let result = fetch(&server.host(), server.port(), Sink::broken());
    expect_error(
        SwallowedError,
        "`fetch`, with an `out` that fails",
        result,
        ErrorKind::BrokenPipe,
    );
}

fn a_failed_connect_is_an_error() {
    // Nobody can listen on port 0, and each system has its own way to say so.
    if let Err(refusal) = std::net::TcpStream::connect(("127.0.0.1", 0)) {
        let result = fetch("127.0.0.1", 0, Sink::default());
        expect_error(
            SwallowedError,
            "`fetch`, where nobody listens",
            result,
            refusal.kind(),
        );
    }
}

fn demo() {
    let server = expect_ok("test-server", Server::start());
    let result = fetch(&server.host(), server.port(), io::stdout());
    println!("\n`fetch` returned {result:?}");
}
