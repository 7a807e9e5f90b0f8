use std::io::ErrorKind::BrokenPipe;
use std::sync::Mutex;

use probe::Mistake::{LockAcrossAwait, LostBytes, ShortWrite, SwallowedError};
use probe::{Peer, Task, expect_bytes, expect_error, expect_ok, fail, note};

use crate::answer::ship;

probe::exercise! {
    checks: [others_can_log_while_it_waits, a_failed_write_is_an_error],
    demo: demo,
}

fn others_can_log_while_it_waits() {
    let (log, peer) = (Mutex::new(b"one\n".to_vec()), Peer::default());
    peer.take_per_write(3);
    peer.stall(true);
    let mut task = Task::new("ship", ship(&log, peer.socket()));
    task.expect_pending("the server is not reading");
    note("another task wants to log \"two\\n\"");
    match log.try_lock() {
        Ok(mut log) => log.extend_from_slice(b"two\n"),
        Err(_) => fail(LockAcrossAwait, "`ship` waits, and the log is locked."),
    }
    peer.stall(false);
    expect_ok("ship", task.expect_woken("the server reads again"));
    expect_bytes(
        ShortWrite,
        "what the server got",
        Ok(peer.received()),
        "one\n",
    );
    let again = Task::new("ship", ship(&log, peer.socket())).expect_ready("the server reads");
    expect_ok("the second ship", again);
    expect_bytes(
        LostBytes,
        "what the server got from both",
        Ok(peer.received()),
        "one\ntwo\n",
    );
}

fn a_failed_write_is_an_error() {
    let (log, peer) = (Mutex::new(b"one\n".to_vec()), Peer::default());
    peer.break_pipe();
    let result = Task::new("ship", ship(&log, peer.socket())).expect_ready("the write has failed");
    expect_error(SwallowedError, "ship", result, BrokenPipe);
}

fn demo() {
    let (log, peer) = (Mutex::new(b"one\n".to_vec()), Peer::default());
    peer.stall(true);
    let mut task = Task::new("ship", ship(&log, peer.socket()));
    task.poll();
    let state = if log.try_lock().is_ok() {
        "free"
    } else {
        "locked"
    };
    println!("`ship` waits for a slow server, and the log is {state}");
}
