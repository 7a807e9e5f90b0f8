use std::future::poll_fn;
use std::io::{self, ErrorKind};
use std::pin::pin;
use std::task::Poll;

use probe::Mistake::{EofSpin, LostBytes, MissingDrain, MissingFlush, SwallowedError, WrongResult};
use probe::{
    Task, any, expect, expect_bytes, expect_error, expect_ok, fail, fallible, pattern, simulate,
    with_each_failure, with_server,
};
use tokio::task::coop::has_budget_remaining;

use crate::answer::relay;
use crate::{ClientSession, Reader, Writer, open_connection};

mod draining;
mod feeding;

probe::exercise! {
    checks: [
        the_end_of_the_stream_ends_the_reading,
        bytes_are_passed_on_as_they_arrive,
        a_slow_peer_slows_the_sender,
        a_reset_is_not_passed_on_as_an_end,
        a_failed_write_is_an_error,
        a_failed_write_ends_the_reading,
    ],
    demo: demo,
}

fn start<'a>(from: &'a mut Reader, to: &'a mut Writer) -> Task<'a, io::Result<()>> {
    Task::new("relay", relay(from, to))
}

fn the_end_of_the_stream_ends_the_reading() {
    let ((mut from, source), (mut to, _wire)) = (feeding::connect(), draining::connect());
    source.close();
    // Reads that never have to wait use up tokio's budget, and so a loop of them comes back here.
    simulate(async {
        let mut relay = pin!(relay(&mut from, &mut to));
        poll_fn(|cx| {
            let spins = relay.as_mut().poll(cx).is_pending() && !has_budget_remaining();
            expect(
                EofSpin,
                !spins,
                "The stream has ended, and it reads on and on.",
            );
            Poll::Ready(())
        })
        .await
    });
}

fn bytes_are_passed_on_as_they_arrive() {
    let ((mut from, source), (mut to, mut wire)) = (feeding::connect(), draining::connect());
    let (mut task, mut fed) = (start(&mut from, &mut to), Vec::new());
    for piece in [&b"Hello"[..], b"\0\xff\n", b"."] {
        source.feed(piece);
        fed.extend_from_slice(piece);
        task.expect_pending_or(WrongResult, "the stream has not ended");
        wire.send_all();
        expect_bytes(
            WrongResult,
            "what the peer has got so far",
            Ok(&wire.sent),
            &fed,
        );
        expect(
            WrongResult,
            !wire.sent_eof,
            "The peer was told of an end that has not come.",
        );
    }
    if any("a last byte just before the end", [true, false]) {
        source.feed("!");
        fed.push(b'!');
        source.close();
        if let Some(result) = task.poll() {
            expect_ok("relay", result);
            wire.send_all();
            expect_bytes(LostBytes, "what was written", Ok(&wire.sent), &fed);
            fail(
                MissingFlush,
                "`relay` returned while the last byte was still in the writer's queue.",
            );
        }
        wire.send_all();
    } else {
        source.close();
    }
    expect_ok("relay", task.expect_woken("all has been sent"));
    wire.send_all();
    expect_bytes(LostBytes, "what the peer got", Ok(&wire.sent), fed);
    expect(
        WrongResult,
        wire.sent_eof,
        "The peer was not told of the end of the stream.",
    );
}

fn a_slow_peer_slows_the_sender() {
    let ((mut from, mut source), (mut to, mut wire)) = (feeding::connect(), draining::connect());
    let (mut task, size) = (
        start(&mut from, &mut to),
        any("the size of a piece", [50_000, 1000]),
    );
    let all = pattern(1_300_000);
    let mut fed = 0;
    while fed < all.len() && !source.is_paused() {
        // Once the writer's queue is full, small pieces show nothing that large ones do not.
        let size = if wire.queued() > 100_000 || fed > wire.queued() + 10_000 {
            50_000
        } else {
            size
        };
        source.feed(&all[fed..all.len().min(fed + size)]);
        fed = all.len().min(fed + size);
        expect(
            WrongResult,
            task.poll().is_none(),
            "It returned before the end.",
        );
    }
    let piled_up = format!(
        "The peer has taken nothing, and `relay` has read {fed} bytes, of which {} are queued.",
        wire.queued()
    );
    expect(MissingDrain, source.is_paused(), &piled_up);

    let mut closed = false;
    let result = task.drive("all has been sent", || {
        if wire.queued() > 0 {
            wire.send_all();
            return true;
        }
        source.close();
        !std::mem::replace(&mut closed, true)
    });
    expect_ok("relay", result);
    wire.send_all();
    expect_bytes(
        LostBytes,
        "what the peer got in the end",
        Ok(&wire.sent),
        &all[..fed],
    );
}

fn a_reset_is_not_passed_on_as_an_end() {
    let ((mut from, source), (mut to, mut wire)) = (feeding::connect(), draining::connect());
    let sent = any("before the reset", ["", "Hello"]);
    source.feed(sent);
    source.reset();
    let result = start(&mut from, &mut to).drive("`from` was reset", || {
        let queued = wire.queued();
        wire.send_all();
        queued > 0
    });
    expect_error(SwallowedError, "relay", result, ErrorKind::ConnectionReset);
    wire.send_all();
    expect(
        WrongResult,
        !wire.sent_eof,
        "`from` was reset, and the peer of `to` was told of a clean end.",
    );
    expect_bytes(LostBytes, "what the peer got", Ok(&wire.sent), sent);
}

fn a_failed_write_is_an_error() {
    let ((mut from, source), (mut to, mut wire)) = (feeding::connect(), draining::connect());
    source.feed(pattern(any("the size", [5, 120_000])));
    source.close();
    let mut broken = false;
    let result = with_each_failure("relay", || {
        start(&mut from, &mut to).drive("there is no more to send", || {
            if broken || wire.queued() == 0 {
                return false;
            }
            broken = fallible("sending", ErrorKind::BrokenPipe).is_err();
            match broken {
                true => wire.break_pipe(),
                false => wire.send_all(),
            }
            true
        })
    });
    if broken {
        expect_error(SwallowedError, "relay", result, ErrorKind::BrokenPipe);
    }
}

fn a_failed_write_ends_the_reading() {
    let ((mut from, source), (mut to, wire)) = (feeding::connect(), draining::connect());
    let mut task = start(&mut from, &mut to);
    task.poll();
    wire.break_pipe();
    source.feed("Hello");
    let Some(result) = task.poll() else {
        fail(
            SwallowedError,
            "Writing has failed, and `relay` goes on reading.",
        )
    };
    expect_error(SwallowedError, "relay", result, ErrorKind::BrokenPipe);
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
