use std::io::{self, ErrorKind::ConnectionReset};

use bytes::Bytes;
use probe::Mistake::{FalseEof, LostBytes, SwallowedError, WrongResult};
use probe::{
    Task, Text, any, expect_bytes, expect_error, expect_ok, pattern, with_each_cancellation,
    with_server,
};

use crate::{ClientSession, Reader};

mod feeding;
use feeding::{End, PAUSE_MARK};

probe::exercise! {
    checks: [
        the_bytes_stay_for_the_next_read,
        an_empty_buffer_is_waited_on,
        bytes_come_before_the_end_or_an_error,
        a_peek_at_nothing_does_not_wait,
        a_paused_connection_is_resumed_in_time,
        a_cancelled_peek_loses_nothing,
        the_feeder_may_be_on_another_thread,
    ],
    demo: demo,
}

fn peek(reader: &mut Reader, max: usize) -> Task<'_, io::Result<Bytes>> {
    Task::new(&format!("peek({max})"), reader.peek(max))
}

fn read_all(reader: &mut Reader) -> io::Result<Bytes> {
    Task::new("read", reader.read(1 << 20)).expect_ready("bytes have arrived")
}

fn the_bytes_stay_for_the_next_read() {
    let (max, (mut reader, source)) = (any("max", [5, 1, 13, 14, 0]), feeding::connect());
    source.feed("Hello, World!");
    let seen = peek(&mut reader, max).expect_ready("there are bytes");
    expect_bytes(
        WrongResult,
        "the peek",
        seen,
        &"Hello, World!"[..max.min(13)],
    );
    source.feed("?");
    expect_bytes(
        LostBytes,
        "the next read",
        read_all(&mut reader),
        "Hello, World!?",
    );
}

fn an_empty_buffer_is_waited_on() {
    let end = any(
        "what ends the wait, if not bytes",
        [End::Silence, End::Close, End::Reset],
    );
    let (mut reader, source) = feeding::connect_in_any_state();
    let mut task = peek(&mut reader, 100);
    task.expect_pending_or(FalseEof, "the buffer is empty and the stream has not ended");
    let sent = if end == End::Silence { "two" } else { "" };
    match end {
        End::Silence => source.feed(sent),
        _ => source.end(end),
    }
    let result = task.expect_woken("the wait is over");
    match end {
        End::Reset => expect_error(SwallowedError, "the peek", result, ConnectionReset),
        _ => expect_bytes(FalseEof, "the peek", result, sent),
    }
}

fn bytes_come_before_the_end_or_an_error() {
    let (end, (mut reader, source)) =
        (any("the end", [End::Close, End::Reset]), feeding::connect());
    source.feed("last");
    source.end(end);
    for what in ["a peek with 4 bytes in the buffer", "a second peek"] {
        expect_bytes(
            FalseEof,
            what,
            peek(&mut reader, 100).expect_ready("there are bytes"),
            "last",
        );
    }
    expect_bytes(LostBytes, "the next read", read_all(&mut reader), "last");
    let result = peek(&mut reader, 100).expect_ready("the connection is over");
    match end {
        End::Reset => expect_error(SwallowedError, "a peek after that", result, ConnectionReset),
        _ => expect_bytes(WrongResult, "a peek after that", result, ""),
    }
}

fn a_peek_at_nothing_does_not_wait() {
    let (mut reader, _source) = feeding::connect();
    expect_bytes(
        WrongResult,
        "peek(0)",
        peek(&mut reader, 0).expect_ready("it wants no bytes"),
        "",
    );
}

fn a_paused_connection_is_resumed_in_time() {
    let (mut reader, mut source) = feeding::connect();
    source.feed(pattern(3 * PAUSE_MARK));
    let seen = peek(&mut reader, 2 * PAUSE_MARK).expect_ready("there are bytes");
    expect_bytes(WrongResult, "a large peek", seen, pattern(2 * PAUSE_MARK));
    source.expect_paused();
    expect_ok("read", read_all(&mut reader));
    let more = source.serve(peek(&mut reader, 10), vec![b"more".into()], End::Silence);
    expect_bytes(WrongResult, "the next peek", more, "more");
}

fn a_cancelled_peek_loses_nothing() {
    let (mut reader, mut source) = feeding::connect();
    let peeks = Task::new(
        "peek(2)",
        with_each_cancellation(async || reader.peek(2).await),
    );
    expect_bytes(
        LostBytes,
        "the peek",
        source.serve(peeks, vec![b"Hello".into()], End::Close),
        "He",
    );
    expect_bytes(LostBytes, "the next read", read_all(&mut reader), "Hello");
}

fn the_feeder_may_be_on_another_thread() {
    let (early, (mut reader, source)) = (
        any("in the buffer before", ["", "one "]),
        feeding::connect(),
    );
    source.feed(early);
    let seen = peek(&mut reader, 3).race(|| {
        source.feed("two");
        source.close();
    });
    let all = format!("{early}two");
    expect_bytes(FalseEof, "the peek", seen, &all[..3]);
    expect_bytes(LostBytes, "the next read", read_all(&mut reader), all);
}

fn demo() {
    with_server(async |server| {
        let session = ClientSession::new(&server.host(), server.port());
        let mut reader = session.get("/").await?;
        println!("peek(4): {:?}", Text::of(reader.peek(4).await?));
        println!("read(15): {:?}", Text::of(reader.read(15).await?));
        Ok(())
    });
}
