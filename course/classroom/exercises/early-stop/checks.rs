use std::time::Duration;

use probe::Mistake::{AbandonedTask, SequentialAwait, SwallowedError};
use probe::test_server::Server;
use probe::{Sink, expect, expect_ok, expect_same, note, on_sockets, with_server};
use tokio::time::sleep;

use crate::ClientSession;
use crate::answer::get_all;

probe::exercise! {
    checks: [the_slow_response_is_waited_for, one_failure_is_an_error],
    demo: demo,
}

fn the_slow_response_is_waited_for() {
    on_sockets(async {
        let (server, out) = (expect_ok("test-server", Server::gated()), Sink::default());
        let session = ClientSession::new(&server.host(), server.port());
        // `/delay` is held back until `/` has ended, which is when its protocol flushes.
        let release = async {
            for _ in 0..500 {
                if out.flushes() == 0 {
                    sleep(Duration::from_millis(1)).await;
                }
            }
            let overlap = server.requests().len() != 1;
            expect(
                SequentialAwait,
                overlap,
                "`/` was not asked for while `/delay` waited.",
            );
            note("the server answers `/delay`");
            server.gate().open();
            std::future::pending().await
        };
        tokio::select! {
            biased;
            result = get_all(&session, &["/delay", "/"], out.clone()) => expect_ok("get_all", result),
            () = release => {}
        }
        note("`get_all` returns");
        expect_same(
            AbandonedTask,
            "connections that had ended",
            out.flushes(),
            2,
        );
    });
}

fn one_failure_is_an_error() {
    on_sockets(async {
        let server = expect_ok("test-server", Server::gated());
        server.gate().open();
        let session = ClientSession::new(&server.host(), server.port());
        let result = get_all(&session, &["/", "/reset", "/"], Sink::default()).await;
        expect(
            SwallowedError,
            result.is_err(),
            "`/reset` was reset, and `get_all` said `Ok`.",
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
