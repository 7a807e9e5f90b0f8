use std::io::{self, ErrorKind::ConnectionReset};

use bytes::Bytes;
use probe::Mistake::{FalseEof, LostBytes, SwallowedError, WrongResult};
use probe::{
    Task, Text, any, around, expect, expect_bytes, expect_error, expect_ok, pattern,
    with_each_cancellation, with_server,
};

use crate::{ClientSession, Reader};

mod feeding;
use feeding::{End, PAUSE_MARK};

probe::exercise! {
    checks: [
        what_does_not_fit_stays_for_the_next_read,
        an_empty_buffer_is_waited_on,
        bytes_come_before_the_end_or_an_error,
        a_read_of_nothing_does_not_wait,
        a_paused_connection_is_resumed_in_time,
        a_cancelled_read_loses_nothing,
        the_feeder_may_be_on_another_thread,
    ],
    demo: demo,
}

fn read(reader: &mut Reader, max: usize) -> Task<'_, io::Result<Bytes>> {
    Task::new(&format!("read({max})"), reader.read(max))
}

fn expect_end(end: End, result: io::Result<Bytes>) {
    match end {
        End::Reset => expect_error(
            SwallowedError,
            "a read after the reset",
            result,
            ConnectionReset,
        ),
        _ => expect_bytes(WrongResult, "a read at the end", result, ""),
    }
}

fn what_does_not_fit_stays_for_the_next_read() {
    let max = any("max", [5, 1, 12, 13, 14, 100_000]);
    let (mut reader, source) = feeding::connect();
    source.feed("Hello, World!");
    let (first, rest) = "Hello, World!".split_at(max.min(13));
    expect_bytes(
        WrongResult,
        "the read",
        read(&mut reader, max).expect_ready("there are bytes"),
        first,
    );
    source.feed("?");
    let next = read(&mut reader, 100).expect_ready("there are bytes");
    expect_bytes(LostBytes, "the next read", next, format!("{rest}?"));
}

fn an_empty_buffer_is_waited_on() {
    let end = any(
        "what ends the wait, if not bytes",
        [End::Silence, End::Close, End::Reset],
    );
    let (mut reader, source) = feeding::connect_in_any_state();
    let mut task = read(&mut reader, 100);
    task.expect_pending_or(FalseEof, "the buffer is empty and the stream has not ended");
    if end == End::Silence {
        source.feed("two");
        return expect_bytes(
            FalseEof,
            "the read",
            task.expect_woken("bytes have arrived"),
            "two",
        );
    }
    source.end(end);
    expect_end(end, task.expect_woken("the connection is over"));
}

fn bytes_come_before_the_end_or_an_error() {
    let (end, (mut reader, source)) =
        (any("the end", [End::Close, End::Reset]), feeding::connect());
    source.feed("last");
    source.end(end);
    let mut next = || read(&mut reader, 2).expect_ready("the connection is over");
    expect_bytes(FalseEof, "a read with 4 bytes in the buffer", next(), "la");
    expect_bytes(FalseEof, "a read with 2 bytes in the buffer", next(), "st");
    expect_end(end, next());
    expect_end(end, next());
}

fn a_read_of_nothing_does_not_wait() {
    let (mut reader, _source) = feeding::connect();
    expect_bytes(
        WrongResult,
        "read(0)",
        read(&mut reader, 0).expect_ready("it wants no bytes"),
        "",
    );
}

fn a_paused_connection_is_resumed_in_time() {
    let (mut reader, mut source) = feeding::connect();
    source.feed(pattern(3 * PAUSE_MARK));
    expect_ok(
        "read(10)",
        read(&mut reader, 10).expect_ready("there are bytes"),
    );
    source.expect_paused();

    let (size, (mut reader, mut source)) = (
        around("bytes that came at once", PAUSE_MARK),
        feeding::connect(),
    );
    source.feed(pattern(size));
    let all = read(&mut reader, size).expect_ready("there are bytes");
    expect_bytes(WrongResult, "a read of all", all, pattern(size));
    let more = source.serve(read(&mut reader, 10), vec![b"more".into()], End::Silence);
    expect_bytes(WrongResult, "the next read", more, "more");
}

fn a_cancelled_read_loses_nothing() {
    let (mut reader, mut source) = feeding::connect();
    let reads = Task::new("reads", async {
        let mut all = Vec::new();
        loop {
            let bytes = with_each_cancellation(async || reader.read(2).await).await?;
            all.extend_from_slice(&bytes);
            expect(
                WrongResult,
                all.len() < 100,
                "It gives the same bytes again and again.",
            );
            if bytes.is_empty() {
                return Ok(all);
            }
        }
    });
    let all = source.serve(reads, vec![b"Hel".into(), b"lo".into()], End::Close);
    expect_bytes(LostBytes, "all that was read", all, "Hello");
}

fn the_feeder_may_be_on_another_thread() {
    let (end, (mut reader, source)) = (
        any("what follows the bytes", [End::Close, End::Reset]),
        feeding::connect(),
    );
    let result = read(&mut reader, 100).race(|| {
        source.feed("last");
        source.end(end);
    });
    expect_bytes(FalseEof, "the read", result, "last");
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
