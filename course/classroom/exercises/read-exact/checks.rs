use std::io::ErrorKind;

use probe::Mistake::{CancelUnsafe, FalseEof, LostBytes, SingleRead, SwallowedError};
use probe::{Task, Text, expect_bytes, expect_error, note, with_server};

use crate::ClientSession;

mod feeding;

probe::exercise! {
    checks: [
        pieces_are_put_together_and_the_rest_stays,
        a_cancelled_call_loses_nothing,
        an_early_end_is_an_error,
        a_reset_is_an_error,
    ],
    demo: demo,
}

fn pieces_are_put_together_and_the_rest_stays() {
    let (mut reader, source) = feeding::connect();
    let mut task = Task::new("read_exact(5)", reader.read_exact(5));
    for piece in ["He", "l"] {
        source.feed(piece);
        if let Some(early) = task.poll() {
            expect_bytes(SingleRead, "read_exact(5)", early, "Hello");
        }
    }
    source.feed("lo, World!");
    let result = task.expect_woken("five bytes have arrived");
    expect_bytes(LostBytes, "read_exact(5)", result, "Hello");
    source.close();
    let rest = Task::new("read(100)", reader.read(100)).expect_ready("the stream has ended");
    expect_bytes(LostBytes, "the next read", rest, ", World!");
}

fn a_cancelled_call_loses_nothing() {
    let (mut reader, source) = feeding::connect();
    source.feed("Hel");
    Task::new("read_exact(5)", reader.read_exact(5)).expect_pending("only three have arrived");
    note("the future is dropped");
    source.feed("lo");
    source.close();
    let all = Task::new("read(100)", reader.read(100)).expect_ready("the stream has ended");
    expect_bytes(CancelUnsafe, "the next read", all, "Hello");
}

fn an_early_end_is_an_error() {
    let (mut reader, source) = feeding::connect();
    source.feed("Hello");
    source.close();
    let mut read = |count| {
        let name = format!("read_exact({count})");
        Task::new(&name, reader.read_exact(count)).expect_ready("the stream has ended")
    };
    expect_error(
        SwallowedError,
        "read_exact(6)",
        read(6),
        ErrorKind::UnexpectedEof,
    );
    expect_bytes(FalseEof, "read_exact(5), after that", read(5), "Hello");
}

fn a_reset_is_an_error() {
    let (mut reader, source) = feeding::connect();
    source.feed("Hel");
    source.reset();
    let result = Task::new("read_exact(5)", reader.read_exact(5)).expect_ready("it was reset");
    expect_error(
        SwallowedError,
        "read_exact(5)",
        result,
        ErrorKind::ConnectionReset,
    );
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
