use std::io::ErrorKind;

use probe::Mistake::{FalseEof, LostBytes, SwallowedError, WrongResult};
use probe::{Task, Text, expect, expect_bytes, expect_error, with_server};

use crate::ClientSession;

mod feeding;

probe::exercise! {
    checks: [the_bytes_stay_for_the_next_read, an_empty_buffer_is_waited_on, an_end_or_an_error_ends_the_wait],
    demo: demo,
}

fn the_bytes_stay_for_the_next_read() {
    let (mut reader, source) = feeding::connect();
    source.feed("Hello, World!");
    let seen = Task::new("peek(5)", reader.peek(5)).expect_ready("there are bytes");
    expect_bytes(WrongResult, "peek(5)", seen, "Hello");
    source.close();
    let all = Task::new("read(100)", reader.read(100)).expect_ready("the stream has ended");
    expect_bytes(LostBytes, "the next read", all, "Hello, World!");
}

fn an_empty_buffer_is_waited_on() {
    let (mut reader, source) = feeding::connect();
    source.feed("one");
    Task::new("read(100)", reader.read(100)).poll();
    let mut task = Task::new("peek(100)", reader.peek(100));
    expect(
        FalseEof,
        task.poll().is_none(),
        "It returned nothing, which means EOF.",
    );
    source.feed("two");
    expect_bytes(
        FalseEof,
        "peek(100)",
        task.expect_woken("bytes have arrived"),
        "two",
    );
}

fn an_end_or_an_error_ends_the_wait() {
    let (mut reader, source) = feeding::connect();
    source.close();
    let nothing = Task::new("peek(5)", reader.peek(5)).expect_ready("the stream has ended");
    expect_bytes(WrongResult, "peek(5)", nothing, "");

    let (mut reader, source) = feeding::connect();
    source.reset();
    let result = Task::new("peek(5)", reader.peek(5)).expect_ready("it was reset");
    expect_error(
        SwallowedError,
        "peek(5)",
        result,
        ErrorKind::ConnectionReset,
    );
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
