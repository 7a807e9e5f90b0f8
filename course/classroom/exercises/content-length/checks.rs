use std::io::{self, ErrorKind};

use probe::Mistake::{FalseEof, LostBytes, SwallowedError, WrongResult};
use probe::{Peer, Socket, Task, Text, expect, expect_bytes, expect_error, expect_ok, with_server};
use tokio::io::{AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use crate::answer::read_response;

probe::exercise! {
    checks: [
        the_body_may_come_in_pieces,
        what_follows_the_body_stays,
        a_short_body_is_an_error,
        a_bad_length_is_an_error,
    ],
    demo: demo,
}

fn head(header: &str) -> String {
    format!("HTTP/1.1 200 OK\r\nX-Content-Length: 1\r\n{header}\r\n\r\n")
}

fn read(reader: &mut BufReader<Socket>) -> io::Result<Vec<u8>> {
    Task::new("read_response", read_response(reader)).expect_ready("no more will come")
}

fn the_body_may_come_in_pieces() {
    let peer = Peer::sending([&head("Content-Length: 13"), "Hello, ", "World!"]);
    let mut body = expect_ok("read_response", read(&mut BufReader::new(peer.socket())));
    expect(
        FalseEof,
        !body.is_empty(),
        "It returned an empty body, with 13 bytes to come.",
    );
    // Room that no read has filled.
    body.retain(|&byte| byte != 0);
    peer.expect_read("the body", &body, b"Hello, World!");
}

fn what_follows_the_body_stays() {
    let responses = [
        head("content-length:3") + "one",
        head("CONTENT-LENGTH: 0"),
        head("Content-Length: 2") + "\r\n",
    ];
    let mut reader = BufReader::new(Peer::sending([responses.concat()]).socket());
    for body in ["one", "", "\r\n"] {
        expect_bytes(LostBytes, "the next body", read(&mut reader), body);
    }
}

fn a_short_body_is_an_error() {
    let peer = Peer::sending([&head("Content-Length: 13"), "Hello"]);
    peer.close();
    let result = read(&mut BufReader::new(peer.socket())).map(Text::of);
    expect_error(
        SwallowedError,
        "5 of 13 bytes",
        result,
        ErrorKind::UnexpectedEof,
    );
}

fn a_bad_length_is_an_error() {
    for header in [
        "Server: none",
        "Content-Length: many",
        "Content-Length: -1",
        "Content-Length: 1048577",
    ] {
        let result = read(&mut BufReader::new(Peer::sending([head(header)]).socket()));
        expect_error(
            WrongResult,
            header,
            result.map(Text::of),
            ErrorKind::InvalidData,
        );
    }
}

fn demo() {
    with_server(async |server| {
        let mut socket = BufReader::new(TcpStream::connect(server.addr()).await?);
        socket.write_all(b"GET /linger HTTP/1.1\r\n\r\n").await?;
        let body = Text::of(read_response(&mut socket).await?);
        println!("the connection is still open, and the body is {body:?}");
        Ok(())
    });
}
