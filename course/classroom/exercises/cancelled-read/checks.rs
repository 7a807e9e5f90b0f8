use std::io::{self, ErrorKind::ConnectionReset};
use std::time::Duration;

use probe::Mistake::{LostBytes, SwallowedError, WrongResult};
use probe::{
    Peer, Socket, Task, Text, any, any_split, expect_bytes, expect_error, note,
    with_each_cancellation, with_server,
};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::time::timeout;

use crate::answer::Lines;

probe::exercise! {
    checks: [
        a_cancelled_call_loses_nothing,
        lines_come_one_by_one,
        a_call_may_be_cancelled_again_and_again,
        a_reset_is_an_error,
    ],
    demo: demo,
}

fn next(lines: &mut Lines<Socket>) -> Task<'_, io::Result<Vec<u8>>> {
    Task::new("next_line", lines.next_line())
}

fn lines_come_one_by_one() {
    let peer = Peer::sending(any_split(b"one\n\n\xff\r\nend"));
    let mut lines = Lines::new(peer.socket());
    for expected in [&b"one\n"[..], b"\n", b"\xff\r\n"] {
        expect_bytes(
            WrongResult,
            "next_line",
            next(&mut lines).expect_ready("the line has been sent"),
            expected,
        );
    }
    peer.close();
    for expected in ["end", "", ""] {
        expect_bytes(
            LostBytes,
            "next_line at the end",
            next(&mut lines).expect_ready("the stream has ended"),
            expected,
        );
    }
}

fn a_cancelled_call_loses_nothing() {
    let long = ("0123456789".repeat(2000) + "\n").into_bytes();
    let peer = Peer::sending([
        b"He",
        &b"l"[..],
        b"lo\nWor",
        b"ld\n",
        &long[..9000],
        &long[9000..],
    ]);
    let mut lines = Lines::new(peer.socket());
    for expected in [&b"Hello\n"[..], b"World\n", &long] {
        let calls = Task::new(
            "next_line",
            with_each_cancellation(async || lines.next_line().await),
        );
        expect_bytes(
            WrongResult,
            "next_line",
            calls.expect_ready("the line has been sent"),
            expected,
        );
    }
}

fn a_call_may_be_cancelled_again_and_again() {
    let (peer, end) = (
        Peer::default(),
        any(
            "what ends the line",
            ["a line break", "the end of the stream"],
        ),
    );
    let mut lines = Lines::new(peer.socket());
    for piece in ["He", "", "llo"] {
        peer.send(piece.as_bytes());
        next(&mut lines).expect_pending("the line is not whole");
        note("the timeout drops the future");
    }
    if end == "a line break" {
        peer.send(b"\n");
        let line = next(&mut lines).expect_ready("the line is whole");
        return expect_bytes(probe::Mistake::CancelUnsafe, "next_line", line, "Hello\n");
    }
    peer.close();
    let what = "What cancelled calls have read is kept, and comes out when a line break follows. It does not when the stream ends.";
    expect_bytes(
        WrongResult,
        what,
        next(&mut lines).expect_ready("the stream has ended"),
        "Hello",
    );
    expect_bytes(
        WrongResult,
        "next_line after that",
        next(&mut lines).expect_ready("the stream has ended"),
        "",
    );
}

fn a_reset_is_an_error() {
    let peer = Peer::sending([any("before the reset", ["Hel", ""])]);
    peer.reset();
    let result = next(&mut Lines::new(peer.socket())).expect_ready("it was reset");
    expect_error(
        SwallowedError,
        "next_line",
        result.map(Text::of),
        ConnectionReset,
    );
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
