use std::io::ErrorKind;

use probe::Mistake::{LostBytes, MissingDrain, SwallowedError, WrongResult};
use probe::{Task, expect, expect_bytes, expect_error, expect_ok, simulate, with_server};
use tokio::task::yield_now;

use crate::answer::relay;
use crate::{ClientSession, open_connection};

mod draining;
mod feeding;

probe::exercise! {
    checks: [
        the_bytes_and_the_end_are_passed_on,
        bytes_are_passed_on_as_they_arrive,
        a_slow_peer_slows_the_sender,
        a_reset_is_not_passed_on_as_an_end,
    ],
    demo: demo,
}

fn the_bytes_and_the_end_are_passed_on() {
    let ((mut from, source), (mut to, mut wire)) = (feeding::connect(), draining::connect());
    source.feed("Hello, World!");
    source.close();
    // On a runtime, a loop that spins on empty reads still yields, and the wire can see it.
    simulate(async {
        let peer = async {
            loop {
                yield_now().await;
                wire.send_all();
            }
        };
        tokio::select! {
            biased;
            result = relay(&mut from, &mut to) => expect_ok("relay", result),
            _ = peer => {}
        }
    });
    wire.send_all();
    expect_bytes(
        LostBytes,
        "what the peer got",
        Ok(&wire.sent),
        "Hello, World!",
    );
    expect(
        WrongResult,
        wire.sent_eof,
        "The peer was not told of the end of the stream.",
    );
}

fn bytes_are_passed_on_as_they_arrive() {
    let ((mut from, source), (mut to, mut wire)) = (feeding::connect(), draining::connect());
    let mut task = Task::new("relay", relay(&mut from, &mut to));
    source.feed("Hello");
    task.expect_pending("the stream has not ended");
    wire.send_all();
    expect_bytes(
        WrongResult,
        "what the peer has got so far",
        Ok(&wire.sent),
        "Hello",
    );
    source.feed("!");
    source.close();
    task.expect_pending("the last byte has not been sent");
    wire.send_all();
    expect_ok("relay", task.expect_woken("all has been sent"));
}

fn a_slow_peer_slows_the_sender() {
    let ((mut from, mut source), (mut to, mut wire)) = (feeding::connect(), draining::connect());
    let mut task = Task::new("relay", relay(&mut from, &mut to));
    let mut fed = Vec::new();
    for letter in b'a'..=b'z' {
        if !source.is_paused() {
            source.feed([letter; 50_000]);
            fed.extend_from_slice(&[letter; 50_000]);
            expect(
                WrongResult,
                task.poll().is_none(),
                "It returned before the end.",
            );
        }
    }
    let piled_up = format!(
        "The peer has taken nothing, and {} bytes are queued.",
        wire.queued()
    );
    expect(MissingDrain, source.is_paused(), &piled_up);

    source.close();
    while wire.queued() > 0 {
        wire.send_all();
        if let Some(result) = task.poll() {
            expect_ok("relay", result);
            break;
        }
    }
    expect_bytes(
        LostBytes,
        "what the peer got in the end",
        Ok(&wire.sent),
        fed,
    );
}

fn a_reset_is_not_passed_on_as_an_end() {
    let ((mut from, source), (mut to, mut wire)) = (feeding::connect(), draining::connect());
    source.reset();
    let result = Task::new("relay", relay(&mut from, &mut to)).expect_ready("`from` was reset");
    expect_error(SwallowedError, "relay", result, ErrorKind::ConnectionReset);
    wire.send_all();
    expect(
        SwallowedError,
        !wire.sent_eof,
        "The peer was told of a clean end.",
    );
}

fn demo() {
    with_server(async |server| {
        let session = ClientSession::new(&server.host(), server.port());
        let mut download = session.get("/bytes/200000").await?;
        while download.read_line().await?.len() > 2 {}
        let (mut answer, mut upload) = open_connection(&server.host(), server.port()).await?;
        upload.write(b"PUT /slow-reader HTTP/1.1\r\nContent-Length: 200000\r\n\r\n")?;
        relay(&mut download, &mut upload).await?;
        println!("{}", String::from_utf8_lossy(&answer.read_to_end().await?));
        Ok(())
    });
}
