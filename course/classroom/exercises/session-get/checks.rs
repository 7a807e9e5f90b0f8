use std::io;

use probe::Mistake::{SwallowedError, WrongResult};
use probe::test_server::Server;
use probe::{Sink, expect, expect_eq, expect_ok, note, on_sockets, with_server};
use tokio::sync::mpsc;

use crate::ClientSession;

probe::exercise! {
    checks: [get_returns_and_the_response_follows, a_failed_connect_is_an_error],
    demo: demo,
}

fn get_returns_and_the_response_follows() {
    on_sockets(async {
        let (server, out) = (expect_ok("test-server", Server::gated()), Sink::default());
        let session = ClientSession::new(&server.host(), server.port());
        let (stop, mut stopped) = mpsc::unbounded_channel();
        expect_ok("get", session.get("/delay", out.clone(), stop).await);
        note("`get` has returned, and the server will answer once it has a request");
        server.gate().open();
        let ended = stopped.recv().await.is_some();
        expect(
            WrongResult,
            ended,
            "`stop` was dropped without a word: no connection was made.",
        );
        expect_eq("whole responses in `out`", out.count("Hello, World!"), 1);
        expect_eq("the path", server.requests()[0].path.as_str(), "/delay");
    });
}

fn a_failed_connect_is_an_error() {
    on_sockets(async {
        // Nobody can listen on port 0.
        let session = ClientSession::new("127.0.0.1", 0);
        let result = session
            .get("/", Sink::default(), mpsc::unbounded_channel().0)
            .await;
        expect(
            SwallowedError,
            result.is_err(),
            "Nobody listens there, and `get` said `Ok`.",
        );
    });
}

fn demo() {
    with_server(async |server| {
        let session = ClientSession::new(&server.host(), server.port());
        let (stop, mut stopped) = mpsc::unbounded_channel();
        session.get("/delay", io::stdout(), stop).await?;
        println!("`get` has returned");
        println!("\n`stop` got {:?}", stopped.recv().await);
        Ok(())
    });
}
