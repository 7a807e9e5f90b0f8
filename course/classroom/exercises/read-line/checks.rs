use std::io::{self, ErrorKind};

use bytes::Bytes;
use probe::Mistake::{CancelUnsafe, LostBytes, SingleRead, SwallowedError, WrongResult};
use probe::{Task, Text, expect_bytes, expect_error, note, with_server};

use crate::{ClientSession, Reader};

mod feeding;

probe::exercise! {
    checks: [
        a_chunk_may_hold_several_lines,
        a_line_may_come_in_pieces,
        a_cancelled_call_loses_nothing,
        half_a_line_and_a_reset_is_an_error,
        an_endless_line_is_an_error,
    ],
    demo: demo,
}

fn line(reader: &mut Reader, reason: &str) -> io::Result<Bytes> {
    Task::new("read_line", reader.read_line()).expect_ready(reason)
}

fn a_chunk_may_hold_several_lines() {
    let (mut reader, source) = feeding::connect();
    source.feed("one\n\ntwo\nthree");
    source.close();
    expect_bytes(
        WrongResult,
        "read_line",
        line(&mut reader, "there is a line"),
        "one\n",
    );
    for expected in ["\n", "two\n", "three", ""] {
        let result = line(&mut reader, "the stream has ended");
        expect_bytes(LostBytes, "read_line", result, expected);
    }
}

fn a_line_may_come_in_pieces() {
    let (mut reader, source) = feeding::connect();
    let mut task = Task::new("read_line", reader.read_line());
    for piece in ["He", "llo"] {
        source.feed(piece);
        if let Some(early) = task.poll() {
            expect_bytes(SingleRead, "read_line", early, "Hello\n");
        }
    }
    source.feed("\n");
    expect_bytes(
        LostBytes,
        "read_line",
        task.expect_woken("the line is whole"),
        "Hello\n",
    );
}

fn a_cancelled_call_loses_nothing() {
    let (mut reader, source) = feeding::connect();
    source.feed("Hel");
    Task::new("read_line", reader.read_line()).expect_pending("the line is not whole");
    note("the future is dropped");
    source.feed("lo\n");
    expect_bytes(
        CancelUnsafe,
        "the next read_line",
        line(&mut reader, "the line is whole"),
        "Hello\n",
    );
}

fn half_a_line_and_a_reset_is_an_error() {
    let (mut reader, source) = feeding::connect();
    source.feed("Hel");
    source.reset();
    let result = line(&mut reader, "it was reset");
    expect_error(
        SwallowedError,
        "read_line",
        result,
        ErrorKind::ConnectionReset,
    );
}

fn an_endless_line_is_an_error() {
    let (mut reader, source) = feeding::connect();
    source.feed(vec![b'x'; 1024 * 1024 + 1]);
    let result = line(&mut reader, "the line has passed 1 MiB").map(Text::of);
    expect_error(WrongResult, "read_line", result, ErrorKind::InvalidData);
}

fn demo() {
    with_server(async |server| {
        let session = ClientSession::new(&server.host(), server.port());
        let mut reader = session.get("/half-line").await?;
        for _ in 0..3 {
            println!("read_line: {:?}", Text::of(reader.read_line().await?));
        }
        Ok(())
    });
}
