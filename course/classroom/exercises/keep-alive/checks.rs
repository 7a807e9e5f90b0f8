use std::io;

use probe::Mistake::{LostBytes, MissingFlush, SequentialAwait, SwallowedError, WrongResult};
use probe::{
    Peer, Task, Text, any, any_split, expect, expect_bytes, expect_eq, expect_ok, fail,
    with_each_failure, with_server,
};
use tokio::net::TcpStream;

use crate::answer::get_both;

probe::exercise! {
    checks: [
        both_requests_are_sent_before_any_response,
        both_responses_may_come_in_one_piece,
        the_responses_may_be_cut_anywhere,
        a_missing_or_bad_response_is_an_error,
        a_bad_first_response_ends_the_wait,
        a_failed_read_or_write_is_an_error,
    ],
    demo: demo,
}

const ONE: &str = "HTTP/1.1 200 OK\r\nContent-Length: 3\r\n\r\none";
const TWO: &str = "HTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\ntwo!";

type Bodies = io::Result<[Vec<u8>; 2]>;

fn get<'a>(peer: &Peer, first_path: &'a str) -> Task<'a, Bodies> {
    Task::new(
        "get_both",
        get_both(peer.socket(), "a.example", [first_path, "/2"]),
    )
}

fn expect_bodies(result: Bodies) {
    let bodies = expect_ok("get_both", result).map(Text::of);
    expect_eq("the bodies", bodies, ["one", "two!"].map(Text::of));
}

/// A request that is larger than any buffer gets through without a flush.
fn requests_stay_in_a_buffer() -> bool {
    let (peer, long_path) = (Peer::default(), "/".repeat(100_000));
    get(&peer, &long_path).poll();
    !peer.received().is_empty()
}

fn both_requests_are_sent_before_any_response() {
    let peer = Peer::default();
    peer.take_any_amount();
    let mut task = get(&peer, "/1");
    task.expect_pending("no response has come");
    let requests =
        ["/1", "/2"].map(|path| format!("GET {path} HTTP/1.1\r\nHost: a.example\r\n\r\n"));
    if peer.received().is_empty() && requests_stay_in_a_buffer() {
        fail(
            MissingFlush,
            "It waits for a response, and its requests still lie in a buffer: the server has got nothing.",
        );
    }
    let in_turn = "It waits for the first response, and the server has got only the first request.";
    expect(
        SequentialAwait,
        peer.received() != requests[0].as_bytes(),
        in_turn,
    );
    expect_bytes(
        WrongResult,
        "what the server has got when it waits",
        Ok(peer.received()),
        requests.concat(),
    );
    peer.send(ONE.as_bytes());
    task.expect_pending("only one response has come");
    peer.send(TWO.as_bytes());
    expect_bodies(task.expect_woken("both responses have come"));
    expect_bytes(
        WrongResult,
        "all that the server got",
        Ok(peer.received()),
        requests.concat(),
    );
    expect(
        WrongResult,
        !peer.got_eof(),
        "It shut the connection down, which a server may take for leaving.",
    );
}

fn both_responses_may_come_in_one_piece() {
    let Some(result) = get(&Peer::sending([[ONE, TWO].concat()]), "/1").poll() else {
        fail(
            LostBytes,
            "It waits for the second response, which it has read already.",
        )
    };
    expect_bodies(result);
}

fn the_responses_may_be_cut_anywhere() {
    let peer = Peer::sending(any_split([ONE, TWO].concat()));
    expect_bodies(get(&peer, "/1").expect_ready("both responses have been sent"));
}

fn a_missing_or_bad_response_is_an_error() {
    let bad = "HTTP/1.1 200 OK\r\n\r\n";
    let peer = Peer::sending(any(
        "all that the server sends",
        [[ONE, ""], ["", ""], [bad, TWO], [ONE, bad]],
    ));
    peer.close();
    let failed = get(&peer, "/1")
        .expect_ready("the server has closed")
        .is_err();
    expect(
        SwallowedError,
        failed,
        "`read_response` failed, and `get_both` said `Ok`.",
    );
}

fn a_bad_first_response_ends_the_wait() {
    let peer = Peer::sending(["HTTP/1.1 200 OK\r\n\r\n"]);
    let result = get(&peer, "/1").expect_ready("the first response was bad");
    let hidden = "`read_response` failed, and `get_both` said `Ok`.";
    expect(SwallowedError, result.is_err(), hidden);
}

fn a_failed_read_or_write_is_an_error() {
    let peer = Peer::sending([ONE, TWO]);
    let _ = with_each_failure("get_both", || {
        get(&peer, "/1").expect_ready("both responses have been sent")
    });
}

fn demo() {
    with_server(async |server| {
        let socket = TcpStream::connect(server.addr()).await?;
        let bodies = get_both(socket, &server.host(), ["/keep-alive"; 2]).await?;
        println!("{:?}, on one connection", bodies.map(Text::of));
        Ok(())
    });
}
