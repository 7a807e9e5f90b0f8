use std::io::{self, ErrorKind};

use probe::Mistake::{MissingFlush, SwallowedError, WrongResult};
use probe::{
    Sink, Text, any, any_split, expect, expect_bytes, expect_error, expect_ok, fail, note,
    with_each_failure, with_server,
};
use tokio::sync::mpsc::{self, UnboundedReceiver};

use crate::transport::{Command, Transport};
use crate::{ClientProtocol, Protocol, create_connection};

probe::exercise! {
    checks: [
        the_request_is_sent_on_connecting,
        every_byte_reaches_out,
        a_failed_write_is_an_error,
        the_end_is_reported_to_stop,
        a_failed_flush_is_reported_to_stop,
        nobody_may_be_listening,
    ],
    demo: demo,
}

type Stopped = UnboundedReceiver<io::Result<()>>;

fn protocol(out: &Sink) -> (ClientProtocol<Sink>, Stopped) {
    let (stop, stopped) = mpsc::unbounded_channel();
    let protocol = ClientProtocol::new("localhost", 80, "/", out.clone(), stop);
    (expect_ok("new", protocol), stopped)
}

fn the_request_is_sent_on_connecting() {
    let ((transport, mut commands), out) = (Transport::new(), Sink::default());
    protocol(&out).0.connection_made(&transport);
    let mut sent = Vec::new();
    while let Ok(command) = commands.try_recv() {
        match command {
            Command::Write(data) => sent.extend_from_slice(&data),
            _ => fail(WrongResult, "It closed, so no response would be read."),
        }
    }
    let request = "GET / HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
    expect_bytes(WrongResult, "what the transport got", Ok(sent), request);
    expect_bytes(WrongResult, "what `out` got", Ok(out.bytes()), "");
}

fn every_byte_reaches_out() {
    let responses = [&b"Hello\r\n"[..], "Grüße".as_bytes(), b"\0\xff "];
    let response = &any("the response", responses.map(Text::of));
    let out = Sink::taking_any_amount();
    let (mut protocol, mut stopped) = protocol(&out);
    for piece in any_split(response) {
        expect_ok("data_received", protocol.data_received(&piece));
    }
    expect_bytes(WrongResult, "what `out` got", Ok(out.bytes()), response);
    expect(
        WrongResult,
        stopped.try_recv().is_err(),
        "It sent to `stop` before the connection was lost.",
    );
}

fn a_failed_write_is_an_error() {
    let result = protocol(&Sink::broken()).0.data_received(b"Hello");
    expect_error(
        SwallowedError,
        "data_received",
        result,
        ErrorKind::BrokenPipe,
    );
    let _ = with_each_failure("data_received", || {
        protocol(&Sink::default()).0.data_received(b"Hello")
    });
}

/// What `stop` gets when the connection is lost with `result`.
fn lose(out: &Sink, result: io::Result<()>) -> io::Result<()> {
    let (protocol, mut stopped) = protocol(out);
    note(&format!("connection_lost({result:?})"));
    protocol.connection_lost(result);
    let Ok(news) = stopped.try_recv() else {
        fail(WrongResult, "`connection_lost` sent nothing to `stop`.")
    };
    expect(
        WrongResult,
        stopped.try_recv().is_err(),
        "It sent to `stop` twice.",
    );
    expect(MissingFlush, out.flushes() > 0, "`out` was not flushed.");
    news
}

fn the_end_is_reported_to_stop() {
    expect_ok("after a clean end", lose(&Sink::default(), Ok(())));
    let reset = ErrorKind::ConnectionReset;
    let news = lose(&Sink::default(), Err(reset.into()));
    expect_error(SwallowedError, "after a reset", news, reset);
}

fn a_failed_flush_is_reported_to_stop() {
    let _ = with_each_failure("connection_lost", || lose(&Sink::default(), Ok(())));
}

fn nobody_may_be_listening() {
    note("the receiver of `stop` is dropped, and then the connection is lost");
    let (protocol, stopped) = protocol(&Sink::default());
    drop(stopped);
    protocol.connection_lost(Ok(()));
}

fn demo() {
    with_server(async |server| {
        let (host, port) = (server.host(), server.port());
        let (stop, mut stopped) = mpsc::unbounded_channel();
        let protocol = ClientProtocol::new(&host, port, "/split", io::stdout(), stop)?;
        create_connection(&host, port, protocol).await?;
        println!("\n`stop` got {:?}", stopped.recv().await);
        Ok(())
    });
}
