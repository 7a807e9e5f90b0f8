use std::io::{self, ErrorKind};

use bytes::Bytes;
use probe::Mistake::{FalseEof, LostBytes, SwallowedError, WrongResult};
use probe::{Task, Text, expect, expect_bytes, expect_error, expect_ok, with_server};

use crate::{ClientSession, Reader};

mod feeding;

probe::exercise! {
    checks: [
        what_does_not_fit_stays_for_the_next_read,
        an_empty_buffer_is_waited_on,
        bytes_come_before_the_end,
        bytes_come_before_an_error,
        a_read_of_nothing_does_not_wait,
    ],
    demo: demo,
}

fn read(reader: &mut Reader, max: usize, reason: &str) -> io::Result<Bytes> {
    Task::new(&format!("read({max})"), reader.read(max)).expect_ready(reason)
}

fn what_does_not_fit_stays_for_the_next_read() {
    let (mut reader, source) = feeding::connect();
    source.feed("Hello, World!");
    let first = read(&mut reader, 5, "there are bytes");
    expect_bytes(WrongResult, "read(5)", first, "Hello");
    let rest = Task::new("read(100)", reader.read(100)).poll();
    expect_bytes(
        LostBytes,
        "read(100)",
        rest.unwrap_or(Ok(Bytes::new())),
        ", World!",
    );
}

fn an_empty_buffer_is_waited_on() {
    let (mut reader, source) = feeding::connect();
    source.feed("one");
    expect_ok("read(100)", read(&mut reader, 100, "there are bytes"));
    let mut task = Task::new("read(100)", reader.read(100));
    let returned = "It returned with an empty buffer, and an empty read means EOF.";
    expect(FalseEof, task.poll().is_none(), returned);
    task.expect_pending("nothing more has arrived");
    source.feed("two");
    expect_bytes(
        FalseEof,
        "read(100)",
        task.expect_woken("bytes have arrived"),
        "two",
    );
}

fn bytes_come_before_the_end() {
    let (mut reader, source) = feeding::connect();
    source.feed("last");
    source.close();
    for expected in ["last", "", ""] {
        let result = read(&mut reader, 100, "the stream has ended");
        expect_bytes(FalseEof, "read(100)", result, expected);
    }
}

fn bytes_come_before_an_error() {
    let (mut reader, source) = feeding::connect();
    source.feed("last");
    source.reset();
    expect_bytes(
        LostBytes,
        "read(2)",
        read(&mut reader, 2, "there are bytes"),
        "la",
    );
    expect_bytes(
        LostBytes,
        "read(2)",
        read(&mut reader, 2, "there are bytes"),
        "st",
    );
    let result = read(&mut reader, 2, "the connection is gone");
    expect_error(
        SwallowedError,
        "read(2)",
        result,
        ErrorKind::ConnectionReset,
    );
}

fn a_read_of_nothing_does_not_wait() {
    let (mut reader, _source) = feeding::connect();
    expect_bytes(
        WrongResult,
        "read(0)",
        read(&mut reader, 0, "it wants no bytes"),
        "",
    );
}

fn demo() {
    with_server(async |server| {
        let session = ClientSession::new(&server.host(), server.port());
        let mut reader = session.get("/split").await?;
        loop {
            let bytes = reader.read(40).await?;
            println!("read(40): {:?}", Text::of(&bytes));
            if bytes.is_empty() {
                return Ok(());
            }
        }
    });
}
