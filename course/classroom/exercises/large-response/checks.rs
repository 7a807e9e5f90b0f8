use std::io;

use bytes::Bytes;
use probe::Mistake::{CancelUnsafe, LostBytes, SwallowedError, WrongResult};
use probe::{Task, any, expect_bytes, expect_error, expect_ok, note, pattern, race, with_server};

use crate::{ClientSession, Reader};

mod feeding;
use feeding::{End, PAUSE_MARK};

probe::exercise! {
    checks: [
        read_to_end_gets_a_response_of_any_size,
        a_reader_that_is_not_read_from_pauses,
        a_read_resumes_the_connection_in_time,
        a_cancelled_or_failed_call_loses_nothing,
        the_feeder_may_be_on_another_thread,
    ],
    demo: demo,
}

fn to_end(reader: &mut Reader) -> Task<'_, io::Result<Bytes>> {
    Task::new("read_to_end", reader.read_to_end())
}

fn read(reader: &mut Reader, max: usize) -> Task<'_, io::Result<Bytes>> {
    Task::new(&format!("read({max})"), reader.read(max))
}

fn in_pieces(size: usize) -> Vec<Vec<u8>> {
    pattern(size).chunks(100_000).map(Vec::from).collect()
}

fn read_to_end_gets_a_response_of_any_size() {
    let size = any(
        "the size",
        [13, 1_000_000, PAUSE_MARK, PAUSE_MARK + 1, 36_000_000],
    );
    let (mut reader, mut source) = if size == 13 {
        feeding::connect_in_any_state()
    } else {
        feeding::connect()
    };
    let mut pieces = in_pieces(size);
    if size == 1_000_000 && any("a head start for the connection", [false, true]) {
        pieces.drain(..3).for_each(|piece| source.feed(piece));
    }
    let all = source.serve(to_end(&mut reader), pieces, End::Close);
    expect_bytes(LostBytes, "read_to_end", all, pattern(size));
}

fn a_reader_that_is_not_read_from_pauses() {
    let (mut reader, mut source) = feeding::connect();
    let earlier = any("an earlier read_to_end that was cancelled", [false, true]);
    if earlier {
        source.feed(pattern(2 * PAUSE_MARK));
        to_end(&mut reader).poll();
        note("the future is dropped");
    }
    in_pieces(300_000)
        .iter()
        .for_each(|piece| source.feed(piece));
    source.expect_paused();
}

fn a_read_resumes_the_connection_in_time() {
    let (mut reader, mut source) = feeding::connect();
    source.feed(pattern(3 * PAUSE_MARK));
    expect_ok(
        "read(10)",
        read(&mut reader, 10).expect_ready("there are bytes"),
    );
    source.expect_paused();
    expect_ok(
        "a read of all",
        read(&mut reader, 1 << 20).expect_ready("there are bytes"),
    );
    let more = source.serve(read(&mut reader, 10), vec![b"more".into()], End::Silence);
    expect_bytes(WrongResult, "the next read", more, "more");
}

fn a_cancelled_or_failed_call_loses_nothing() {
    let (mut reader, mut source) = feeding::connect();
    source.feed(pattern(2 * PAUSE_MARK));
    to_end(&mut reader).expect_pending("the stream has not ended");
    note("the future is dropped");
    source.feed(".");
    let left = read(&mut reader, 10).expect_ready("there are bytes");
    expect_bytes(
        CancelUnsafe,
        "a read after the cancelled read_to_end",
        left,
        pattern(10),
    );

    let failure = source.serve(to_end(&mut reader), Vec::new(), End::Reset);
    expect_error(
        SwallowedError,
        "read_to_end",
        failure.map(|all| all.len()),
        io::ErrorKind::ConnectionReset,
    );
    let left = read(&mut reader, 10).expect_ready("the connection is over");
    expect_bytes(
        LostBytes,
        "a read after the failed read_to_end",
        Ok(left.unwrap_or_default()),
        &pattern(20)[10..],
    );
}

fn the_feeder_may_be_on_another_thread() {
    let ((mut reader, mut source), piece) = (feeding::connect(), pattern(PAUSE_MARK + 1));
    let mut task = to_end(&mut reader);
    race(
        ["`read_to_end`", "`feed`"],
        || task.poll(),
        || source.feed(&piece),
    );
    expect_bytes(
        LostBytes,
        "read_to_end",
        source.serve(task, Vec::new(), End::Close),
        piece,
    );
}

fn demo() {
    with_server(async |server| {
        let session = ClientSession::new(&server.host(), server.port());
        let response = session.get("/bytes/1000000").await?.read_to_end().await?;
        println!("read_to_end: {} bytes", response.len());
        Ok(())
    });
}
