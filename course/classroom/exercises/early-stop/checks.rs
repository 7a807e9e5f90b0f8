use std::cell::{Cell, OnceCell};
use std::future::{pending, poll_fn};
use std::io;
use std::pin::pin;
use std::task::Poll;

use probe::Mistake::{AbandonedTask, Deadlock, SequentialAwait, SwallowedError, WrongResult};
use probe::{
    Call, Host, Sink, any, expect, expect_eq, expect_ok, hold_back, if_stuck, note, on_sockets,
    with_server,
};
use tokio::sync::oneshot;
use tokio::task::yield_now;

use crate::ClientSession;
use crate::answer::get_all;

probe::exercise! {
    checks: [
        the_slowest_is_waited_for,
        there_may_be_any_number_of_paths,
        one_failure_is_an_error,
        a_request_that_cannot_start_is_an_error,
    ],
    demo: demo,
}

/// Runs `get_all` for as long as it takes, beside the check's `server`.
async fn run(
    port: u16,
    paths: &[&str],
    out: &Sink,
    server: std::pin::Pin<&mut dyn Future<Output = ()>>,
) -> io::Result<()> {
    let session = ClientSession::new(Host::ADDRESS, port);
    let mut client = pin!(get_all(&session, paths, out.clone()));
    let mut server = pin!(async {
        server.await;
        let stuck = "Every connection has ended and has said so, and `get_all` still waits. \
                     `recv` gives `None` only when every sender is gone, its own too.";
        if_stuck(Deadlock, stuck);
        pending::<()>().await
    });
    let result = poll_fn(|cx| match client.as_mut().poll(cx) {
        Poll::Pending => server.as_mut().poll(cx).map(|()| Ok(())),
        ready => ready,
    });
    let result = result.await;
    note(&format!("`get_all` returns {result:?}"));
    result
}

/// The connections, in the order of their paths.
async fn accept_all(host: &Host, paths: &[&str]) -> Vec<Call> {
    let mut calls = Vec::new();
    while calls.len() < paths.len() {
        let so_far = format!(
            "{} of {} requests have been made, and the next does not come until one is answered.",
            calls.len(),
            paths.len()
        );
        if_stuck(SequentialAwait, &so_far);
        calls.push(host.accept().await);
    }
    calls.sort_by_key(Call::head);
    let path = |call: &Call| call.head().split(' ').nth(1).unwrap_or_default().to_owned();
    expect_eq(
        "the paths that were asked for",
        calls.iter().map(path).collect::<Vec<_>>().join(" "),
        paths.join(" "),
    );
    calls
}

/// A protocol flushes when its connection ends.
async fn until_ended(out: &Sink, connections: usize) {
    while out.flushes() < connections {
        yield_now().await;
    }
    for _ in 0..10 {
        yield_now().await;
    }
}

fn expect_all_ended(result: io::Result<()>, out: &Sink, connections: usize) {
    let detail = format!(
        "`get_all` returned when {} of {connections} connections had ended.",
        out.flushes()
    );
    expect(AbandonedTask, out.flushes() >= connections, &detail);
    expect_ok("get_all", result);
    expect_eq(
        "whole responses in `out`",
        out.count("Hello, World!"),
        connections,
    );
}

fn the_slowest_is_waited_for() {
    let (paths, slowest) = (["/0", "/1", "/2"], any("the slowest path", [0, 2]));
    on_sockets(async {
        let (host, out, hold) = (Host::start(), Sink::default(), OnceCell::new());
        let server = pin!(async {
            let mut calls = accept_all(&host, &paths).await;
            let last = calls.remove(slowest);
            for call in calls {
                call.answer().await;
            }
            until_ended(&out, 2).await;
            if slowest == 0 {
                let (release, released) = oneshot::channel();
                hold.get_or_init(|| {
                    hold_back("one response is still to come", || {
                        release.send(()).unwrap_or(())
                    })
                });
                let _ = released.await;
            }
            last.answer().await;
        });
        let result = run(host.port(), &paths, &out, server).await;
        hold.get().map(probe::Hold::was_waited_for);
        expect_all_ended(result, &out, paths.len());
    });
}

fn there_may_be_any_number_of_paths() {
    let paths = vec!["/"; any("the number of paths", [0, 1, 20])];
    on_sockets(async {
        let (host, out) = (Host::start(), Sink::default());
        let server = pin!(async {
            for call in accept_all(&host, &paths).await {
                call.answer().await;
            }
        });
        expect_all_ended(
            run(host.port(), &paths, &out, server).await,
            &out,
            paths.len(),
        );
    });
}

fn one_failure_is_an_error() {
    let (paths, failing) = (["/0", "/1", "/2"], any("the path that fails", [0, 1, 2]));
    on_sockets(async {
        let (host, out, was_reset) = (Host::start(), Sink::default(), Cell::new(false));
        let server = pin!(async {
            for (index, call) in accept_all(&host, &paths).await.into_iter().enumerate() {
                if index == failing {
                    was_reset.set(true);
                    call.reset();
                } else {
                    call.answer().await;
                }
                until_ended(&out, index + 1).await;
            }
        });
        let failed = run(host.port(), &paths, &out, server).await.is_err();
        expect(
            WrongResult,
            was_reset.get(),
            "`get_all` returned before anything had failed.",
        );
        expect(
            SwallowedError,
            failed,
            "One connection was reset, and `get_all` said `Ok`.",
        );
    });
}

fn a_request_that_cannot_start_is_an_error() {
    on_sockets(async {
        // Nobody can listen on port 0.
        if_stuck(
            SwallowedError,
            "`get` has failed, and `get_all` waits for that request.",
        );
        let failed = run(0, &["/"], &Sink::default(), pin!(pending()))
            .await
            .is_err();
        expect(
            SwallowedError,
            failed,
            "Nobody listens there, and `get_all` said `Ok`.",
        );
    });
}

fn demo() {
    with_server(async |server| {
        let (session, out) = (
            ClientSession::new(&server.host(), server.port()),
            Sink::default(),
        );
        get_all(&session, &["/delay", "/"], out.clone()).await?;
        println!("{} of 2 responses had arrived", out.count("Hello, World!"));
        Ok(())
    });
}
