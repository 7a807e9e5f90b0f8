use probe::Mistake::{LostBytes, ShortWrite, SwallowedError, WrongResult};
use probe::{Peer, Task, Text, expect, expect_bytes, expect_eq, expect_ok, fail, with_server};
use tokio::net::TcpStream;

use crate::answer::get_both;

probe::exercise! {
    checks: [both_requests_are_sent_whole, both_responses_may_come_in_one_piece, a_missing_response_is_an_error],
    demo: demo,
}

const ONE: &str = "HTTP/1.1 200 OK\r\nContent-Length: 3\r\n\r\none";
const TWO: &str = "HTTP/1.1 200 OK\r\nContent-Length: 3\r\n\r\ntwo";

fn get(peer: &Peer) -> Task<'static, std::io::Result<[Vec<u8>; 2]>> {
    Task::new(
        "get_both",
        get_both(peer.socket(), "localhost", ["/1", "/2"]),
    )
}

fn both_requests_are_sent_whole() {
    let peer = Peer::sending([ONE, TWO]);
    peer.take_per_write(20);
    expect_ok(
        "get_both",
        get(&peer).expect_ready("both responses have arrived"),
    );
    let requests =
        ["/1", "/2"].map(|path| format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n"));
    let if_short = if peer.received() == requests[0].as_bytes() {
        WrongResult
    } else {
        ShortWrite
    };
    expect_bytes(
        if_short,
        "the requests",
        Ok(peer.received()),
        requests.concat(),
    );
}

fn both_responses_may_come_in_one_piece() {
    let Some(result) = get(&Peer::sending([[ONE, TWO].concat()])).poll() else {
        fail(
            LostBytes,
            "It waits for the second response, which it has read already.",
        )
    };
    let bodies = expect_ok("get_both", result).map(Text::of);
    expect_eq("the bodies", bodies, ["one", "two"].map(Text::of));
}

fn a_missing_response_is_an_error() {
    let peer = Peer::sending([ONE]);
    peer.close();
    let failed = get(&peer).expect_ready("the server has closed").is_err();
    expect(
        SwallowedError,
        failed,
        "The server closed after one response, and it said `Ok`.",
    );
}

fn demo() {
    with_server(async |server| {
        let socket = TcpStream::connect(server.addr()).await?;
        let bodies = get_both(socket, &server.host(), ["/keep-alive"; 2]).await?;
        println!("{:?}, on one connection", bodies.map(Text::of));
        Ok(())
    });
}
