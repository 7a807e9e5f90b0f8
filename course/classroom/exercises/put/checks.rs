use std::io;

use probe::Mistake::{SwallowedError, WrongResult};
use probe::{
    Host, Sink, Text, any, expect, expect_bytes, expect_eq, expect_ok, fail, if_stuck, on_sockets,
    pattern, with_server,
};
use tokio::sync::mpsc;

use crate::ClientSession;

probe::exercise! {
    checks: [the_request_has_a_head_and_a_body, a_failed_connect_or_a_bad_path_is_an_error],
    demo: demo,
}

fn expect_head(head: &str, length: usize) {
    let mut lines = head.trim_end().split("\r\n");
    expect_eq(
        "the request's first line",
        lines.next(),
        Some("PUT /a?b HTTP/1.1"),
    );
    let mut headers = Vec::new();
    for line in lines {
        match line.split_once(':') {
            Some((name, value)) if !line.contains(['\r', '\n']) && !name.contains(' ') => {
                headers.push((name.to_lowercase(), value.trim()));
            }
            _ => fail(
                WrongResult,
                &format!("This line of the head is no header: {line:?}"),
            ),
        }
    }
    let value = |wanted: &str| {
        let mut found = headers
            .iter()
            .filter(|(name, _)| *name == wanted.to_lowercase());
        match (found.next(), found.next()) {
            (Some((_, value)), None) => *value,
            (None, _) => fail(
                WrongResult,
                &format!(
                    "The head ends at its first empty line, and has no `{wanted}` by then: {head:?}"
                ),
            ),
            _ => fail(
                WrongResult,
                &format!("The head has `{wanted}` twice: {head:?}"),
            ),
        }
    };
    expect_eq(
        "Content-Length",
        value("Content-Length"),
        &length.to_string(),
    );
    expect_eq(
        "the host in `Host`",
        value("Host").split(':').next(),
        Some(Host::ADDRESS),
    );
    expect_eq(
        "Connection",
        value("Connection").to_lowercase().as_str(),
        "close",
    );
}

fn the_request_has_a_head_and_a_body() {
    let body = match any("the body", ["text", "no text", "empty", "large"]) {
        "text" => " Grüße\r\n\r\n".into(),
        "no text" => b"\x00\xff\xfe".into(),
        "empty" => Vec::new(),
        _ => pattern(300_000),
    };
    on_sockets(async {
        let (host, out) = (Host::start(), Sink::default());
        let session = ClientSession::new(Host::ADDRESS, host.port());
        let (stop, mut stopped) = mpsc::unbounded_channel();
        if_stuck(
            WrongResult,
            "`put` does not return while the server has yet to answer.",
        );
        expect_ok("put", session.put("/a?b", &body, out.clone(), stop).await);
        if_stuck(
            WrongResult,
            "`put` has returned, and no connection was made.",
        );
        let mut call = host.accept().await;
        expect_head(&call.head(), body.len());
        call.expect_body(body.len()).await;
        expect(
            WrongResult,
            stopped.try_recv().is_err(),
            "`stop` was told of an end before the server had answered.",
        );
        expect_bytes(
            WrongResult,
            "all that followed the head",
            Ok(call.answer().await),
            &body,
        );
        let Some(news) = stopped.recv().await else {
            fail(WrongResult, "`stop` was dropped without a word.")
        };
        expect_ok("what `stop` got", news);
        expect_eq(
            "what `out` got",
            Text::of(out.bytes()),
            Text::of(Host::RESPONSE),
        );
    });
}

async fn fails(port: u16, path: &str) -> bool {
    let (session, stop) = (
        ClientSession::new(Host::ADDRESS, port),
        mpsc::unbounded_channel().0,
    );
    session.put(path, b"", Sink::default(), stop).await.is_err()
}

fn a_failed_connect_or_a_bad_path_is_an_error() {
    on_sockets(async {
        // Nobody can listen on port 0.
        expect(
            SwallowedError,
            fails(0, "/").await,
            "Nobody listens there, and `put` said `Ok`.",
        );
        let host = Host::start();
        let accepted = "`request_head` refuses a path with a line break, and `put` said `Ok`.";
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
        session
            .put("/echo", b"Hello, echo!\n", io::stdout(), stop)
            .await?;
        stopped.recv().await.unwrap_or(Ok(()))
    });
}
