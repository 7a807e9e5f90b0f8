use std::io::{self, ErrorKind::UnexpectedEof};

use probe::Mistake::{CancelUnsafe, LostBytes, SwallowedError, WrongResult};
use probe::{
    Gate, Jobs, Peer, Task, any, any_split, expect_bytes, expect_error, expect_ok, note,
    with_each_failure,
};
use tokio_util::sync::CancellationToken;

use crate::answer::attend;

probe::exercise! {
    checks: [
        every_request_is_answered,
        eof_within_a_request_is_an_error,
        an_idle_connection_ends_at_once,
        a_request_under_way_is_finished,
        no_other_is_taken,
    ],
    demo: demo,
}

/// Adds 1 to each request, once `work` is open.
fn start<'a>(
    peer: &Peer,
    work: &'a Gate,
    shutdown: &CancellationToken,
) -> Task<'a, io::Result<()>> {
    let handle = async move |request: u32| {
        Jobs::default()
            .gated(&format!("the work on {request}"), work)
            .await;
        request.wrapping_add(1)
    };
    Task::new("attend", attend(peer.socket(), handle, shutdown.clone()))
}

fn run(peer: &Peer) -> io::Result<()> {
    let work = Gate::shut();
    work.open();
    peer.close();
    start(peer, &work, &CancellationToken::new()).expect_ready("the client has closed")
}

fn every_request_is_answered() {
    let peer = Peer::sending(any_split([0, 0, 0, 1, 1, 2, 3, 4]));
    peer.take_any_amount();
    if with_each_failure("attend", || run(&peer)).is_ok() {
        expect_bytes(
            LostBytes,
            "the answers",
            Ok(peer.received()),
            [0, 0, 0, 2, 1, 2, 3, 5],
        );
    }
}

fn eof_within_a_request_is_an_error() {
    let peer = Peer::sending([vec![0; any("after this many bytes", [1, 3, 6])]]);
    expect_error(SwallowedError, "attend", run(&peer), UnexpectedEof);
}

fn an_idle_connection_ends_at_once() {
    let (work, shutdown) = (Gate::shut(), CancellationToken::new());
    let peer = Peer::sending([vec![0; 4 * any("after this many requests", [0, 1])]]);
    work.open();
    let mut task = start(&peer, &work, &shutdown);
    task.expect_pending("the client may send another request");
    shutdown.cancel();
    expect_ok(
        "attend",
        task.expect_woken("the token is cancelled, and no request has begun"),
    );
}

fn a_request_under_way_is_finished() {
    let (peer, work, shutdown) = (Peer::default(), Gate::shut(), CancellationToken::new());
    let (request, mut task) = ([1, 2, 3, 4], start(&peer, &work, &shutdown));
    let (arrived, stage) = any(
        "this many bytes, and the wait",
        [
            (4, "for the work"),
            (1, "to read"),
            (3, "to read"),
            (4, "to write"),
        ],
    );
    peer.stall(true);
    peer.send(&request[..arrived]);
    if stage == "to write" {
        work.open();
    }
    task.expect_pending("a request is under way");
    note("the token is cancelled");
    shutdown.cancel();
    task.expect_pending_or(CancelUnsafe, "a request is under way");
    peer.send(&request[arrived..]);
    work.open();
    peer.stall(false);
    let result = task.expect_woken("the last request can be answered");
    expect_bytes(
        CancelUnsafe,
        "the answer",
        result.map(|()| peer.received()),
        [1, 2, 3, 5],
    );
}

fn no_other_is_taken() {
    // Often enough that a coin cannot be lucky every time.
    for _ in 0..40 {
        let (peer, work, shutdown) = (Peer::default(), Gate::shut(), CancellationToken::new());
        peer.send(&[0, 0, 0, 1, 0, 0, 0, 7]);
        let mut task = start(&peer, &work, &shutdown);
        task.expect_pending("a request is under way");
        note("the token is cancelled");
        shutdown.cancel();
        work.open();
        let result = task.expect_woken("the last request can be answered");
        let what = "the answers, if the token is cancelled during the first of two requests";
        expect_bytes(
            WrongResult,
            what,
            result.map(|()| peer.received()),
            [0, 0, 0, 2],
        );
    }
}

fn demo() {
    let (peer, work, shutdown) = (
        Peer::sending([[0, 0, 0, 41]]),
        Gate::shut(),
        CancellationToken::new(),
    );
    let mut task = start(&peer, &work, &shutdown);
    task.expect_pending("a request is under way");
    shutdown.cancel();
    let result = task.poll().unwrap_or_else(|| {
        work.open();
        task.expect_ready("the work is done")
    });
    println!(
        "shutdown during a request: {result:?}, and the client got {:?}",
        peer.received()
    );
}
