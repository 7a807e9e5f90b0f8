use std::io;

use probe::Mistake::WrongResult;
use probe::test_server::Server;
use probe::{Sink, Text, expect_eq, expect_ok, fail, note, on_sockets, with_server};
use tokio::sync::mpsc;

use crate::ClientSession;

probe::exercise! {
    checks: [text_comes_back_from_echo, any_bytes_come_back_from_echo, an_empty_body_has_a_length],
    demo: demo,
}

fn expect_echo(body: &[u8]) {
    on_sockets(async {
        let (server, out) = (expect_ok("test-server", Server::start()), Sink::default());
        let session = ClientSession::new(&server.host(), server.port());
        let (stop, mut stopped) = mpsc::unbounded_channel();
        expect_ok("put", session.put("/echo", body, out.clone(), stop).await);
        note("`put` has returned; the server answers once it has the head and the whole body");
        stopped.recv().await;
        let response = out.bytes();
        note(&format!("the response: {:?}", Text::of(&response)));

        let Some(request) = server.requests().pop() else {
            fail(
                WrongResult,
                "The server got nothing that it could read as a request.",
            )
        };
        expect_eq("the method", request.method.as_str(), "PUT");
        let length = body.len().to_string();
        expect_eq(
            "Content-Length",
            request.header("Content-Length"),
            Some(&length),
        );
        let echo = &response[response.len().saturating_sub(body.len())..];
        expect_eq(
            "the body that the server got",
            Text::of(echo),
            Text::of(body),
        );
    });
}

fn text_comes_back_from_echo() {
    expect_echo("Grüße".as_bytes());
}

fn any_bytes_come_back_from_echo() {
    expect_echo(b"\x00\xff\xfe\r\n");
}

fn an_empty_body_has_a_length() {
    expect_echo(b"");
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
