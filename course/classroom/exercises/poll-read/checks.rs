use std::io::{self, ErrorKind};

use probe::Mistake::{FalseEof, LostBytes, SwallowedError};
use probe::{Task, expect, expect_bytes, expect_error, with_server};
use tokio::io::AsyncReadExt;

use crate::{ClientSession, Reader};

mod feeding;

probe::exercise! {
    checks: [what_does_not_fit_stays, an_empty_buffer_is_waited_on, an_error_comes_after_the_bytes],
    demo: demo,
}

/// One read through the trait, with room for five bytes.
fn read(reader: &mut Reader) -> Task<'_, io::Result<Vec<u8>>> {
    Task::new("poll_read", async {
        let mut room = [0; 5];
        let count = AsyncReadExt::read(reader, &mut room).await?;
        Ok(room[..count].to_vec())
    })
}

fn what_does_not_fit_stays() {
    let (mut reader, source) = feeding::connect();
    source.feed("Hello, World!");
    source.close();
    for expected in ["Hello", ", Wor", "ld!", ""] {
        let result = read(&mut reader).expect_ready("the stream has ended");
        expect_bytes(LostBytes, "a read with room for 5", result, expected);
    }
}

fn an_empty_buffer_is_waited_on() {
    let (mut reader, source) = feeding::connect();
    source.feed("one");
    read(&mut reader).poll();
    let mut task = read(&mut reader);
    expect(
        FalseEof,
        task.poll().is_none(),
        "It was `Ready` with no bytes, which means EOF.",
    );
    task.expect_pending("nothing more has arrived");
    source.feed("two");
    expect_bytes(
        FalseEof,
        "the read",
        task.expect_woken("bytes have arrived"),
        "two",
    );
}

fn an_error_comes_after_the_bytes() {
    let (mut reader, source) = feeding::connect();
    source.feed("last");
    source.reset();
    let result = read(&mut reader).expect_ready("there are bytes");
    expect_bytes(LostBytes, "the first read", result, "last");
    let result = read(&mut reader).expect_ready("it was reset");
    expect_error(
        SwallowedError,
        "the second read",
        result,
        ErrorKind::ConnectionReset,
    );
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
