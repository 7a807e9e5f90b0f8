use std::io::{self, ErrorKind};

use probe::Mistake::{LostBytes, SwallowedError, WrongResult};
use probe::{
    Peer, Socket, Task, Text, any, any_split, around, expect, expect_bytes, expect_error, pattern,
    with_each_failure, with_server,
};
use tokio::io::{AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use crate::answer::read_response;

probe::exercise! {
    checks: [
        the_response_may_come_in_pieces,
        the_header_is_found_in_any_form,
        no_other_header_is_taken_for_it,
        what_follows_the_body_stays,
        a_short_body_is_an_error,
        a_bad_length_is_an_error,
        a_body_has_a_limit,
        a_failed_read_is_an_error,
    ],
    demo: demo,
}

const MAX_BODY: usize = 1024 * 1024;

fn head(headers: &str) -> String {
    format!("HTTP/1.1 200 OK\r\n{headers}\r\n\r\n")
}

fn read(reader: &mut BufReader<Socket>) -> io::Result<Vec<u8>> {
    Task::new("read_response", read_response(reader))
        .expect_ready("the whole response has been sent")
}

fn read_from(peer: &Peer) -> io::Result<Vec<u8>> {
    read(&mut BufReader::new(peer.socket()))
}

fn the_response_may_come_in_pieces() {
    let peer = Peer::sending(any_split(head("Content-Length: 13") + "Hello, World!"));
    expect_bytes(WrongResult, "the body", read_from(&peer), "Hello, World!");
}

fn the_header_is_found_in_any_form() {
    let headers = [
        "content-length:3",
        "CONTENT-LENGTH: \t3 ",
        "Content-length: 003",
        "Date: 12:30\r\nContent-Length: 3\r\nServer: a",
    ];
    let peer = Peer::sending([head(any("the headers", headers)).as_bytes(), b"\0\xff\n"]);
    expect_bytes(WrongResult, "the body", read_from(&peer), b"\0\xff\n");
}

fn no_other_header_is_taken_for_it() {
    let other = any(
        "the header beside `Content-Length: 3`",
        [
            "X-Content-Length: 1",
            "Content-Length-Limit: 1",
            "Note: content-length: 1",
        ],
    );
    for headers in [
        format!("{other}\r\nContent-Length: 3"),
        format!("Content-Length: 3\r\n{other}"),
    ] {
        let body = read_from(&Peer::sending([head(&headers) + "one"]));
        let mistaken =
            "It took the length from the other header, whose name is not `Content-Length`.";
        expect(
            WrongResult,
            !body.as_ref().is_ok_and(|body| body == b"o"),
            mistaken,
        );
        expect_bytes(WrongResult, "the body", body, "one");
    }
}

fn what_follows_the_body_stays() {
    let bodies = ["one", "", "\r\n", ""];
    let responses = bodies.map(|body| head(&format!("Content-Length: {}", body.len())) + body);
    let peer = Peer::sending([responses.concat()]);
    let mut reader = BufReader::new(peer.socket());
    for (index, body) in bodies.iter().enumerate() {
        expect_bytes(WrongResult, "the next body", read(&mut reader), body);
        expect_bytes(
            LostBytes,
            "what is left in the reader",
            Ok(reader.buffer()),
            responses[index + 1..].concat(),
        );
    }
}

fn a_short_body_is_an_error() {
    let peer = Peer::sending([
        head("Content-Length: 5").as_str(),
        any("all that comes of 5 bytes", ["Hel", "Hell", ""]),
    ]);
    peer.close();
    expect_error(
        SwallowedError,
        "read_response",
        read_from(&peer).map(Text::of),
        ErrorKind::UnexpectedEof,
    );
}

fn a_bad_length_is_an_error() {
    let headers = [
        "Server: none",
        "Content-Length: many",
        "Content-Length:",
        "Content-Length: -1",
        "Content-Length: 3x",
        "Content-Length: 1 2",
        "Content-Length: 3:4",
        "Content-Length: 4294967299",
        "Content-Length: 18446744073709551615",
        "Content-Length: 99999999999999999999",
    ];
    let result = read_from(&Peer::sending([
        head(any("the header", headers)) + "Hello, World!"
    ]));
    expect_error(
        WrongResult,
        "read_response",
        result.map(Text::of),
        ErrorKind::InvalidData,
    );
}

fn a_body_has_a_limit() {
    let length = around("the length", MAX_BODY);
    let peer = Peer::sending([head(&format!("Content-Length: {length}"))]);
    if length > MAX_BODY {
        let mut reader = BufReader::new(peer.socket());
        let result = Task::new("read_response", read_response(&mut reader))
            .expect_ready("the length is above `MAX_BODY`");
        return expect_error(
            WrongResult,
            "read_response",
            result.map(Text::of),
            ErrorKind::InvalidData,
        );
    }
    peer.send(&pattern(length));
    expect_bytes(WrongResult, "the body", read_from(&peer), pattern(length));
}

fn a_failed_read_is_an_error() {
    let peer = Peer::sending([&head("Content-Length: 5"), "He", "llo"]);
    let _ = with_each_failure("read_response", || read_from(&peer));

    let peer = Peer::sending(["HTTP/1.1 2"]);
    peer.reset();
    expect_error(
        SwallowedError,
        "a reset in the head",
        read_from(&peer).map(Text::of),
        ErrorKind::ConnectionReset,
    );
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
