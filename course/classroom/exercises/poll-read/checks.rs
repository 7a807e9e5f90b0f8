use std::future::poll_fn;
use std::io::{self, ErrorKind::ConnectionReset};
use std::mem::MaybeUninit;
use std::pin::Pin;

use probe::Mistake::{FalseEof, LostBytes, SwallowedError, WrongResult};
use probe::{
    Task, any, expect, expect_bytes, expect_error, expect_ok, pattern, with_each_cancellation,
    with_server,
};
use tokio::io::{AsyncRead, AsyncReadExt, ReadBuf};

use crate::{ClientSession, Reader};

mod feeding;
use feeding::{End, PAUSE_MARK};

probe::exercise! {
    checks: [
        what_does_not_fit_stays,
        an_empty_buffer_is_waited_on,
        bytes_come_before_the_end_or_an_error,
        a_paused_connection_is_resumed_in_time,
        a_cancelled_read_loses_nothing,
        the_feeder_may_be_on_another_thread,
    ],
    demo: demo,
}

/// One read through the trait, into a buffer that holds `filled` and has so much `room` left.
async fn read_into(reader: &mut Reader, filled: &str, room: usize) -> io::Result<Vec<u8>> {
    let mut memory = Box::<[u8]>::new_uninit_slice(filled.len() + room);
    let mut out = ReadBuf::uninit(&mut memory as &mut [MaybeUninit<u8>]);
    out.put_slice(filled.as_bytes());
    poll_fn(|cx| {
        let poll = Pin::new(&mut *reader).poll_read(cx, &mut out);
        let unannounced = !matches!(poll, std::task::Poll::Ready(Ok(()))) && out.filled().len() > filled.len();
        expect(LostBytes, !unannounced, "It put bytes into `out` without returning `Ready(Ok(()))`, so no caller looks for them.");
        poll
    })
    .await?;
    Ok(out.filled().to_vec())
}

fn read(reader: &mut Reader, room: usize) -> Task<'_, io::Result<Vec<u8>>> {
    Task::new("poll_read", read_into(reader, "", room))
}

fn expect_end(end: End, result: io::Result<Vec<u8>>) {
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

fn what_does_not_fit_stays() {
    let (filled, room) = (
        any("in `out` already", ["", "old "]),
        any("room in `out`", [5, 13, 14, 0]),
    );
    let (mut reader, source) = feeding::connect();
    source.feed("Hello, World!");
    let (first, rest) = "Hello, World!".split_at(room.min(13));
    let out = Task::new("poll_read", read_into(&mut reader, filled, room))
        .expect_ready("there are bytes");
    expect_bytes(WrongResult, "`out`", out, [filled, first].concat());
    source.feed("?");
    expect_bytes(
        LostBytes,
        "the next read",
        read(&mut reader, 100).expect_ready("there are bytes"),
        [rest, "?"].concat(),
    );
}

fn an_empty_buffer_is_waited_on() {
    let end = any(
        "what ends the wait, if not bytes",
        [End::Silence, End::Close, End::Reset],
    );
    let filled = if end == End::Silence {
        any("in `out` already", ["", "old "])
    } else {
        ""
    };
    let (mut reader, source) = feeding::connect_in_any_state();
    let mut task = Task::new("poll_read", read_into(&mut reader, filled, 5));
    task.expect_pending_or(FalseEof, "the buffer is empty and the stream has not ended");
    if end == End::Silence {
        source.feed("two");
        return expect_bytes(
            FalseEof,
            "`out`",
            task.expect_woken("bytes have arrived"),
            [filled, "two"].concat(),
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
    let mut next = || read(&mut reader, 3).expect_ready("the connection is over");
    expect_bytes(FalseEof, "a read with 4 bytes in the buffer", next(), "las");
    expect_bytes(FalseEof, "a read with 1 byte in the buffer", next(), "t");
    expect_end(end, next());
    expect_end(end, next());
}

fn a_paused_connection_is_resumed_in_time() {
    let (mut reader, mut source) = feeding::connect();
    source.feed(pattern(3 * PAUSE_MARK));
    expect_ok(
        "a small read",
        read(&mut reader, 10).expect_ready("there are bytes"),
    );
    source.expect_paused();
    let rest = read(&mut reader, 3 * PAUSE_MARK).expect_ready("there are bytes");
    expect_bytes(
        WrongResult,
        "a read with room for all",
        rest,
        &pattern(3 * PAUSE_MARK)[10..],
    );
    let more = source.serve(read(&mut reader, 10), vec![b"more".into()], End::Silence);
    expect_bytes(WrongResult, "the next read", more, "more");
}

fn a_cancelled_read_loses_nothing() {
    let (mut reader, mut source) = feeding::connect();
    let reads = Task::new(
        "poll_read",
        with_each_cancellation(async || read_into(&mut reader, "", 5).await),
    );
    expect_bytes(
        LostBytes,
        "the read",
        source.serve(reads, vec![b"Hello".into()], End::Close),
        "Hello",
    );
}

fn the_feeder_may_be_on_another_thread() {
    let (end, (mut reader, source)) = (
        any("what follows the bytes", [End::Close, End::Reset]),
        feeding::connect(),
    );
    let result = read(&mut reader, 5).race(|| {
        source.feed("last");
        source.end(end);
    });
    expect_bytes(FalseEof, "the read", result, "last");
}

fn demo() {
    with_server(async |server| {
        let session = ClientSession::new(&server.host(), server.port());
        let mut response = String::new();
        // tokio's own `read_to_string`, on our reader.
        session
            .get("/split")
            .await?
            .read_to_string(&mut response)
            .await?;
        println!("{response}");
        Ok(())
    });
}
