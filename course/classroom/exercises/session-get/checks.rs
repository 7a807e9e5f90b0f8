use std::io;

use probe::Mistake::{SwallowedError, WrongResult};
use probe::{Host, Sink, expect, expect_bytes, expect_ok, fail, if_stuck, on_sockets, with_server};
use tokio::sync::mpsc;

use crate::ClientSession;

probe::exercise! {
    checks: [get_returns_and_the_response_follows, a_failed_connect_is_an_error, a_bad_path_is_an_error],
    demo: demo,
}

fn get_returns_and_the_response_follows() {
    on_sockets(async {
        let (host, out) = (Host::start(), Sink::default());
        let session = ClientSession::new(Host::ADDRESS, host.port());
        let (stop, mut stopped) = mpsc::unbounded_channel();
        if_stuck(
            WrongResult,
            "`get` does not return while the server has yet to answer.",
        );
        expect_ok("get", session.get("/a?b", out.clone(), stop).await);
        if_stuck(
            WrongResult,
            "`get` has returned, and no connection was made.",
        );
        let call = host.accept().await;
        let request = format!(
            "GET /a?b HTTP/1.1\r\nHost: {}:{}\r\nConnection: close\r\n\r\n",
            Host::ADDRESS,
            host.port()
        );
        expect_bytes(WrongResult, "the request", Ok(call.head()), request);
        expect(
            WrongResult,
            stopped.try_recv().is_err(),
            "`stop` was told of an end before the server had answered.",
        );
        expect_bytes(
            WrongResult,
            "what followed the request",
            Ok(call.answer().await),
            "",
        );
        let Some(news) = stopped.recv().await else {
            fail(WrongResult, "`stop` was dropped without a word.")
        };
        expect_ok("what `stop` got", news);
        expect_bytes(
            WrongResult,
            "what `out` got",
            Ok(out.bytes()),
            Host::RESPONSE,
        );
    });
}

async fn fails(port: u16, path: &str) -> bool {
    let (session, stop) = (
        ClientSession::new(Host::ADDRESS, port),
        mpsc::unbounded_channel().0,
    );
    session.get(path, Sink::default(), stop).await.is_err()
}

fn a_failed_connect_is_an_error() {
    on_sockets(async {
        // Nobody can listen on port 0.
        expect(
            SwallowedError,
            fails(0, "/").await,
            "Nobody listens there, and `get` said `Ok`.",
        );
    });
}

fn a_bad_path_is_an_error() {
    on_sockets(async {
        let host = Host::start();
        let accepted = "`request_head` refuses a path with a line break, and `get` said `Ok`.";
        expect(
            WrongResult,
            fails(host.port(), "/\r\nEvil: yes").await,
            accepted,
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
