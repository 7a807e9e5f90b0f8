use std::io::{self, ErrorKind};

use bytes::Bytes;
use probe::Mistake::{CancelUnsafe, FalseEof, LostBytes, SingleRead, SwallowedError, WrongResult};
use probe::{
    Task, Text, any, any_split, expect_bytes, expect_error, expect_ok, note, pattern,
    with_each_cancellation, with_server,
};

use crate::{ClientSession, Reader};

mod feeding;
use feeding::{End, PAUSE_MARK};

probe::exercise! {
    checks: [
        a_chunk_may_hold_several_lines,
        a_line_may_come_in_pieces,
        a_cancelled_call_loses_nothing,
        lines_come_before_the_end_or_an_error,
        a_line_may_be_longer_than_the_pause_mark,
        a_line_has_a_limit,
        the_limit_is_for_a_line_and_not_for_the_buffer,
        the_feeder_may_be_on_another_thread,
    ],
    demo: demo,
}

const MAX_LINE: usize = 1024 * 1024;

fn line(reader: &mut Reader) -> Task<'_, io::Result<Bytes>> {
    Task::new("read_line", reader.read_line())
}

fn read(reader: &mut Reader) -> io::Result<Bytes> {
    Task::new("read(100)", reader.read(100)).expect_ready("bytes have arrived")
}

fn a_chunk_may_hold_several_lines() {
    let (mut reader, source) = feeding::connect();
    source.feed(b"one\n\n \xff\r.\r\nrest");
    for expected in [&b"one\n"[..], b"\n", b" \xff\r.\r\n"] {
        let Some(result) = line(&mut reader).poll() else {
            source.feed(".");
            let lost = read(&mut reader).is_ok_and(|left| left == ".");
            probe::fail(
                if lost { LostBytes } else { WrongResult },
                &format!("It waits, although {:?} has arrived.", Text::of(expected)),
            )
        };
        expect_bytes(WrongResult, "read_line", result, expected);
    }
    source.feed(".");
    expect_bytes(
        LostBytes,
        "a read after the lines",
        read(&mut reader),
        "rest.",
    );
}

fn a_line_may_come_in_pieces() {
    let pieces = any_split("abc\nd\n");
    let (mut reader, mut source) = feeding::connect_in_any_state();
    let first = source.serve(line(&mut reader), pieces, End::Silence);
    expect_bytes(SingleRead, "read_line", first, "abc\n");
    expect_bytes(
        LostBytes,
        "the next read_line",
        line(&mut reader).expect_ready("a line has arrived"),
        "d\n",
    );
}

fn lines_come_before_the_end_or_an_error() {
    let (end, left) = (
        any("the end", [End::Close, End::Reset]),
        any("after the last line", ["thr", ""]),
    );
    let (mut reader, mut source) = feeding::connect();
    source.feed(format!("one\ntwo\n{left}"));
    if any("the end is there from the start", [true, false]) {
        source.end(end);
    }
    for expected in ["one\n", "two\n"] {
        expect_bytes(
            FalseEof,
            "read_line",
            line(&mut reader).expect_ready("there is a line"),
            expected,
        );
    }
    let last = source.serve(line(&mut reader), Vec::new(), end);
    if end == End::Close {
        expect_bytes(LostBytes, "read_line at the end", last, left);
        return expect_bytes(
            WrongResult,
            "read_line after that",
            line(&mut reader).expect_ready("the stream has ended"),
            "",
        );
    }
    expect_error(
        SwallowedError,
        "read_line at the reset",
        last,
        ErrorKind::ConnectionReset,
    );
    expect_bytes(
        LostBytes,
        "a read after the failed call",
        Ok(read(&mut reader).unwrap_or_default()),
        left,
    );
}

fn a_cancelled_call_loses_nothing() {
    let (mut reader, source) = feeding::connect();
    source.feed("Hel");
    line(&mut reader).expect_pending("the line is not whole");
    note("the future is dropped");
    source.feed(".");
    expect_bytes(CancelUnsafe, "the next read", read(&mut reader), "Hel.");

    let (mut reader, mut source) = feeding::connect();
    let calls = Task::new(
        "read_line",
        with_each_cancellation(async || reader.read_line().await),
    );
    let result = source.serve(
        calls,
        vec![b"He".into(), b"l".into(), b"lo\n".into()],
        End::Silence,
    );
    expect_bytes(LostBytes, "read_line", result, "Hello\n");
}

fn a_line_may_be_longer_than_the_pause_mark() {
    let (mut reader, mut source) = feeding::connect();
    let pieces = vec![pattern(PAUSE_MARK + 1), b"\n".into()];
    let expected = pieces.concat();
    expect_bytes(
        WrongResult,
        "read_line",
        source.serve(line(&mut reader), pieces, End::Silence),
        expected,
    );
}

fn a_line_has_a_limit() {
    let (length, last) = any(
        "the line's length and last byte",
        [
            (MAX_LINE + 1, 'x'),
            (MAX_LINE + 1, '\n'),
            (MAX_LINE, '\n'),
            (MAX_LINE, 'x'),
        ],
    );
    let (mut reader, mut source) = feeding::connect();
    let mut sent = vec![b'x'; length];
    sent[length - 1] = last as u8;
    source.feed(&sent);
    if length == MAX_LINE {
        let result = source.serve(line(&mut reader), Vec::new(), End::Close);
        return expect_bytes(
            WrongResult,
            "a line of just the limit, and then the end",
            result,
            sent,
        );
    }
    if last == 'x' && any("the end right behind it", [false, true]) {
        source.close();
    }
    let result = line(&mut reader)
        .expect_ready("the line has passed the limit")
        .map(Text::of);
    expect_error(
        WrongResult,
        "a line one byte above the limit",
        result,
        ErrorKind::InvalidData,
    );
}

fn the_limit_is_for_a_line_and_not_for_the_buffer() {
    let (mut reader, mut source) = feeding::connect();
    source.feed(b"short\n".repeat(MAX_LINE / 5));
    let first = line(&mut reader).expect_ready("there is a line");
    expect_bytes(
        WrongResult,
        "the first of many short lines",
        first,
        "short\n",
    );
    expect_ok(
        "the second",
        line(&mut reader).expect_ready("there is a line"),
    );
    source.expect_paused();
}

fn the_feeder_may_be_on_another_thread() {
    let (end, (mut reader, source)) = (
        any("what follows the bytes", [End::Close, End::Reset]),
        feeding::connect(),
    );
    source.feed("Hel");
    let result = line(&mut reader).race(|| {
        source.feed("lo\nWorld");
        source.end(end);
    });
    expect_bytes(WrongResult, "read_line", result, "Hello\n");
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
