use std::io::{
    self,
    ErrorKind::{ConnectionReset, UnexpectedEof},
};

use bytes::Bytes;
use probe::Mistake::{CancelUnsafe, FalseEof, LostBytes, SingleRead, SwallowedError, WrongResult};
use probe::{
    Task, Text, any, any_split, expect_bytes, expect_error, expect_ok, note, pattern,
    with_each_cancellation, with_server,
};

use crate::{ClientSession, Reader};

mod feeding;
use feeding::{End, PAUSE_MARK, Source};

probe::exercise! {
    checks: [
        what_is_there_is_taken_and_the_rest_stays,
        pieces_are_put_together,
        a_cancelled_call_loses_nothing,
        too_few_bytes_are_an_error_and_stay,
        enough_bytes_come_before_the_end_or_an_error,
        the_count_may_be_above_the_pause_mark,
        the_feeder_may_be_on_another_thread,
    ],
    demo: demo,
}

fn exact(reader: &mut Reader, count: usize) -> Task<'_, io::Result<Bytes>> {
    Task::new(&format!("read_exact({count})"), reader.read_exact(count))
}

/// What `read` finds in the buffer, once a `.` has been added.
fn rest(reader: &mut Reader, source: &Source) -> io::Result<Bytes> {
    source.feed(".");
    Task::new("read(100)", reader.read(100)).expect_ready("there are bytes")
}

fn what_is_there_is_taken_and_the_rest_stays() {
    let (count, (mut reader, source)) = (any("count", [5, 1, 12, 13, 0]), feeding::connect());
    expect_bytes(
        WrongResult,
        "read_exact(0)",
        exact(&mut reader, 0).expect_ready("it wants no bytes"),
        "",
    );
    source.feed("Hello, World!");
    let (wanted, left) = "Hello, World!.".split_at(count);
    expect_bytes(
        WrongResult,
        "read_exact",
        exact(&mut reader, count).expect_ready("enough bytes are there"),
        wanted,
    );
    expect_bytes(LostBytes, "the next read", rest(&mut reader, &source), left);
}

fn pieces_are_put_together() {
    let pieces = any_split("Hello!");
    let (mut reader, mut source) = feeding::connect_in_any_state();
    let result = source.serve(exact(&mut reader, 5), pieces, End::Silence);
    expect_bytes(SingleRead, "read_exact(5)", result, "Hello");
    expect_bytes(LostBytes, "the next read", rest(&mut reader, &source), "!.");
}

fn a_cancelled_call_loses_nothing() {
    let (mut reader, source) = feeding::connect();
    source.feed("Hel");
    exact(&mut reader, 5).expect_pending("only three have arrived");
    note("the future is dropped");
    expect_bytes(
        CancelUnsafe,
        "the next read",
        rest(&mut reader, &source),
        "Hel.",
    );

    let (mut reader, mut source) = feeding::connect();
    let calls = with_each_cancellation(async || reader.read_exact(5).await);
    let result = source.serve(
        Task::new("read_exact(5)", calls),
        vec![b"He".into(), b"l".into(), b"lo".into()],
        End::Silence,
    );
    expect_bytes(LostBytes, "read_exact(5)", result, "Hello");
}

fn too_few_bytes_are_an_error_and_stay() {
    let (end, kind) = any(
        "the end and its error",
        [(End::Close, UnexpectedEof), (End::Reset, ConnectionReset)],
    );
    let (sent, (mut reader, mut source)) = (any("before it", ["Hell", ""]), feeding::connect());
    source.feed(sent);
    let result = source.serve(exact(&mut reader, 5), Vec::new(), end);
    expect_error(SwallowedError, "read_exact(5)", result, kind);
    let again = exact(&mut reader, 5).expect_ready("the connection is over");
    expect_error(SwallowedError, "read_exact(5), once more", again, kind);
    if !sent.is_empty() {
        let left = Task::new("read(100)", reader.read(100)).expect_ready("the connection is over");
        expect_bytes(
            LostBytes,
            "a read after the failed call",
            Ok(left.unwrap_or_default()),
            sent,
        );
    }
}

fn enough_bytes_come_before_the_end_or_an_error() {
    let (end, (mut reader, source)) =
        (any("the end", [End::Close, End::Reset]), feeding::connect());
    let mut first = exact(&mut reader, 3);
    first.expect_pending("nothing has arrived");
    source.feed("Hello");
    source.end(end);
    let results = [
        first.expect_woken("five bytes have arrived"),
        exact(&mut reader, 2).expect_ready("two are left"),
    ];
    for (result, expected) in results.into_iter().zip(["Hel", "lo"]) {
        let mistake = if end == End::Close {
            FalseEof
        } else {
            WrongResult
        };
        let result = result.map(Text::of).map_err(|error| error.kind());
        probe::expect_same(
            mistake,
            "a call whose bytes are all in the buffer",
            result,
            Ok(Text::of(expected)),
        );
    }
}

fn the_count_may_be_above_the_pause_mark() {
    let count = any(
        "count",
        [PAUSE_MARK, PAUSE_MARK + 1, PAUSE_MARK + 2, 3 * PAUSE_MARK],
    );
    let (mut reader, mut source) = feeding::connect();
    let pieces = pattern(count)
        .chunks(PAUSE_MARK + 1)
        .map(Vec::from)
        .collect();
    let result = source.serve(exact(&mut reader, count), pieces, End::Silence);
    expect_bytes(WrongResult, "read_exact", result, pattern(count));

    source.feed(pattern(3 * PAUSE_MARK));
    expect_ok(
        "read_exact(10)",
        exact(&mut reader, 10).expect_ready("there are bytes"),
    );
    source.expect_paused();
}

fn the_feeder_may_be_on_another_thread() {
    let (end, (mut reader, source)) = (
        any("what follows the bytes", [End::Close, End::Reset]),
        feeding::connect(),
    );
    source.feed("Hel");
    let result = exact(&mut reader, 5).race(|| {
        source.feed("lo");
        source.end(end);
    });
    expect_bytes(WrongResult, "read_exact(5)", result, "Hello");
}

fn demo() {
    with_server(async |server| {
        let session = ClientSession::new(&server.host(), server.port());
        let mut reader = session.get("/half-line").await?;
        println!(
            "read_exact(17): {:?}",
            Text::of(reader.read_exact(17).await?)
        );
        Ok(())
    });
}
