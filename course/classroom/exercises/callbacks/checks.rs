use std::io::{self, ErrorKind};

use probe::Mistake::{ShortWrite, SwallowedError, WrongResult};
use probe::{Sink, expect, expect_bytes, expect_error, expect_ok, fail, with_server};
use tokio::sync::mpsc::{self, UnboundedReceiver};

use crate::transport::{Command, Transport};
use crate::{ClientProtocol, Protocol, create_connection};

probe::exercise! {
    checks: [
        the_request_is_sent_on_connecting,
        every_byte_reaches_out,
        a_failed_write_is_an_error,
        the_end_is_reported_to_stop,
    ],
    demo: demo,
}

fn protocol(out: &Sink) -> (ClientProtocol<Sink>, UnboundedReceiver<io::Result<()>>) {
    let (stop, stopped) = mpsc::unbounded_channel();
    let protocol = ClientProtocol::new("localhost", 80, "/", out.clone(), stop);
    (expect_ok("new", protocol), stopped)
}

fn the_request_is_sent_on_connecting() {
    let (transport, mut commands) = Transport::new();
    protocol(&Sink::default()).0.connection_made(&transport);
    let mut sent = Vec::new();
    while let Ok(command) = commands.try_recv() {
        match command {
            Command::Write(data) => sent.extend_from_slice(&data),
            Command::Close => fail(WrongResult, "It closed, so no response would be read."),
        }
    }
    let request = "GET / HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
    expect_bytes(WrongResult, "the request", Ok(sent), request);
}

fn every_byte_reaches_out() {
    let out = Sink::default();
    let (mut protocol, _stopped) = protocol(&out);
    // The cut falls inside the ü.
    let (first, second) = "Hallo, Grüße!".as_bytes().split_at(10);
    expect_ok("data_received", protocol.data_received(first));
    expect_ok("data_received", protocol.data_received(second));
    let if_short = if out.bytes().is_empty() {
        WrongResult
    } else {
        ShortWrite
    };
    expect_bytes(if_short, "what `out` got", Ok(out.bytes()), "Hallo, Grüße!");
}

fn a_failed_write_is_an_error() {
    let result = protocol(&Sink::broken()).0.data_received(b"Hello");
    expect_error(
        SwallowedError,
        "data_received",
        result,
        ErrorKind::BrokenPipe,
    );
}

fn the_end_is_reported_to_stop() {
    let out = Sink::default();
    let lose = |result| {
        let (protocol, mut stopped) = protocol(&out);
        protocol.connection_lost(result);
        let nothing = |_| fail(WrongResult, "`connection_lost` sent nothing to `stop`.");
        stopped.try_recv().unwrap_or_else(nothing)
    };
    expect_ok("after a clean end", lose(Ok(())));
    expect(WrongResult, out.flushes() > 0, "`out` was not flushed.");
    let reset = ErrorKind::ConnectionReset;
    expect_error(
        SwallowedError,
        "after a reset",
        lose(Err(reset.into())),
        reset,
    );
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
