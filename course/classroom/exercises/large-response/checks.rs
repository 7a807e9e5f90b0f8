use probe::Mistake::{LostBytes, WrongResult};
use probe::{Task, expect, expect_bytes, with_server};

use crate::ClientSession;

mod feeding;

probe::exercise! {
    checks: [read_to_end_gets_a_large_response, a_reader_that_is_not_read_from_pauses],
    demo: demo,
}

const PIECE: [u8; 100_000] = [b'x'; 100_000];

fn read_to_end_gets_a_large_response() {
    let (mut reader, mut source) = feeding::connect();
    let mut task = Task::new("read_to_end", reader.read_to_end());
    for _ in 0..10 {
        source.feed(PIECE);
        source.is_paused();
        let early = task.poll().is_some();
        expect(
            WrongResult,
            !early,
            "It returned before the end of the stream.",
        );
        let deadlock = "`read_to_end` waits for the connection, which is paused and waits for it.";
        expect(WrongResult, !source.is_paused(), deadlock);
    }
    source.close();
    let all = task.expect_woken("the stream has ended");
    expect_bytes(LostBytes, "read_to_end", all, PIECE.repeat(10));
}

fn a_reader_that_is_not_read_from_pauses() {
    let (_reader, mut source) = feeding::connect();
    (0..3).for_each(|_| source.feed(PIECE));
    let unbounded = "300,000 bytes lie unread, and the connection has not been paused.";
    expect(WrongResult, source.is_paused(), unbounded);
}

fn demo() {
    with_server(async |server| {
        let session = ClientSession::new(&server.host(), server.port());
        let response = session.get("/bytes/1000000").await?.read_to_end().await?;
        println!("read_to_end: {} bytes", response.len());
        Ok(())
    });
}
