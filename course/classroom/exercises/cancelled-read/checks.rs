use std::io::ErrorKind::ConnectionReset;
use std::time::Duration;

use probe::Mistake::{CancelUnsafe, LostBytes, SwallowedError};
use probe::{Peer, Task, Text, expect_bytes, expect_error, note, with_server};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::time::timeout;

use crate::answer::Lines;

probe::exercise! {
    checks: [lines_come_one_by_one, a_cancelled_call_loses_nothing, a_reset_is_an_error],
    demo: demo,
}

fn lines_come_one_by_one() {
    let peer = Peer::sending(["one\ntw", "o\nthree"]);
    peer.close();
    let mut lines = Lines::new(peer.socket());
    for expected in ["one\n", "two\n", "three", ""] {
        let line = Task::new("next_line", lines.next_line()).expect_ready("all has been sent");
        expect_bytes(LostBytes, "next_line", line, expected);
    }
}

fn a_cancelled_call_loses_nothing() {
    let peer = Peer::default();
    let mut lines = Lines::new(peer.socket());
    for (pieces, end, expected) in [
        (["He", "l"], "lo\n", "Hello\n"),
        (["Wo", "rld"], "", "World"),
    ] {
        for piece in pieces {
            peer.send(piece.as_bytes());
            Task::new("next_line", lines.next_line()).poll();
            note("the timeout drops the future");
        }
        match end {
            "" => peer.close(),
            _ => peer.send(end.as_bytes()),
        }
        let line = Task::new("next_line", lines.next_line()).expect_ready("the line is whole");
        expect_bytes(CancelUnsafe, "next_line", line, expected);
    }
}

fn a_reset_is_an_error() {
    let peer = Peer::sending(["Hel"]);
    peer.reset();
    let mut lines = Lines::new(peer.socket());
    let result = Task::new("next_line", lines.next_line()).expect_ready("it was reset");
    expect_error(SwallowedError, "next_line", result, ConnectionReset);
}

fn demo() {
    with_server(async |server| {
        let mut socket = TcpStream::connect(server.addr()).await?;
        socket.write_all(b"GET /half-line HTTP/1.1\r\n\r\n").await?;
        let mut lines = Lines::new(socket);
        loop {
            match timeout(Duration::from_millis(80), lines.next_line()).await {
                Ok(line) => return Ok(println!("the status line: {:?}", Text::of(line?))),
                Err(_) => println!("timed out; trying again"),
            }
        }
    });
}
