use std::io::{self, ErrorKind::BrokenPipe};
use std::sync::Mutex;

use probe::Mistake::{LockAcrossAwait, LostBytes, SwallowedError, WrongResult};
use probe::{
    Peer, Task, Text, any, expect, expect_bytes, expect_error, expect_ok, fail, note, pattern,
    race, with_each_failure,
};

use crate::answer::ship;

probe::exercise! {
    checks: [
        all_that_has_gathered_is_sent_once,
        others_can_log_while_it_waits,
        another_thread_may_log_at_any_moment,
        a_failed_write_is_an_error,
    ],
    demo: demo,
}

type Log = Mutex<Vec<u8>>;

fn start<'a>(log: &'a Log, peer: &Peer) -> Task<'a, io::Result<()>> {
    Task::new("ship", ship(log, peer.socket()))
}

fn ship_all(log: &Log, peer: &Peer) {
    expect_ok("ship", start(log, peer).expect_ready("the server reads"));
}

fn all_that_has_gathered_is_sent_once() {
    let lines = &any("in the log", [Text::of(b"one\ntwo\n\xff\n"), Text::of("")]);
    let (log, peer) = (Mutex::new(lines.as_ref().to_vec()), Peer::default());
    peer.take_any_amount();
    ship_all(&log, &peer);
    expect_bytes(
        WrongResult,
        "what the server got",
        Ok(peer.received()),
        lines,
    );
    ship_all(&log, &peer);
    expect_bytes(
        WrongResult,
        "what it got from two calls",
        Ok(peer.received()),
        lines,
    );

    let (log, peer) = (Mutex::new(pattern(100_000)), Peer::default());
    ship_all(&log, &peer);
    expect_bytes(
        WrongResult,
        "what the server got of a long log",
        Ok(peer.received()),
        pattern(100_000),
    );
}

fn others_can_log_while_it_waits() {
    let (log, peer) = (Mutex::new(b"one\n".to_vec()), Peer::default());
    peer.stall(true);
    let mut task = start(&log, &peer);
    task.expect_pending("the server is not reading");
    note("another task logs \"two\\n\"");
    match log.try_lock() {
        Ok(mut log) => log.extend_from_slice(b"two\n"),
        Err(_) => fail(LockAcrossAwait, "`ship` waits, and the log is locked."),
    }
    peer.stall(false);
    expect_ok("ship", task.expect_woken("the server reads again"));
    expect_bytes(
        WrongResult,
        "what the server got",
        Ok(peer.received()),
        "one\n",
    );
    ship_all(&log, &peer);
    let cleared = "The line that was logged while `ship` waited has been cleared from the log, and was never sent.";
    expect(LostBytes, peer.received() != b"one\n", cleared);
    expect_bytes(
        LostBytes,
        "what the server got from two calls",
        Ok(peer.received()),
        "one\ntwo\n",
    );
}

fn another_thread_may_log_at_any_moment() {
    let (log, peer) = (Mutex::new(b"one\n".to_vec()), Peer::default());
    let add = || {
        log.lock()
            .map_or((), |mut log| log.extend_from_slice(b"two\n"))
    };
    race(["`ship`", "the logging"], || ship_all(&log, &peer), add);
    expect(
        WrongResult,
        peer.received().starts_with(b"one\n"),
        "What was in the log before `ship` began was not sent.",
    );
    ship_all(&log, &peer);
    expect_bytes(
        LostBytes,
        "what the server got from two calls",
        Ok(peer.received()),
        "one\ntwo\n",
    );
}

fn a_failed_write_is_an_error() {
    let (log, peer) = (Mutex::new(b"one\ntwo\n".to_vec()), Peer::default());
    peer.take_per_write(3);
    let result = with_each_failure("ship", || {
        start(&log, &peer).expect_ready("no write has to wait")
    });
    if result.is_err() {
        expect_error(SwallowedError, "ship", result, BrokenPipe);
    }
}

fn demo() {
    let (log, peer) = (Mutex::new(b"one\n".to_vec()), Peer::default());
    peer.stall(true);
    start(&log, &peer).poll();
    println!("`ship` waits for a slow server, and the log is free");
}
