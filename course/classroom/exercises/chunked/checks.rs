use std::io::{self, ErrorKind};

use probe::Mistake::{LostBytes, SwallowedError, WrongResult};
use probe::{
    Peer, Socket, Task, Text, any, any_split, expect, expect_bytes, expect_error, pattern,
    with_each_failure, with_server,
};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use crate::answer::read_chunked;

probe::exercise! {
    checks: [
        chunks_are_put_together_and_what_follows_stays,
        a_body_may_come_in_pieces,
        a_body_without_its_end_is_an_error,
        bad_framing_is_an_error,
        a_body_has_a_limit,
        a_failed_read_is_an_error,
    ],
    demo: demo,
}

const MAX_BODY: usize = 1024 * 1024;
const HELLO: &str = "3\r\nHel\r\n2\r\nlo\r\n0\r\n\r\n";

fn read(reader: &mut BufReader<Socket>, reason: &str) -> io::Result<Vec<u8>> {
    Task::new("read_chunked", read_chunked(reader)).expect_ready(reason)
}

fn read_from(peer: &Peer) -> io::Result<Vec<u8>> {
    read(&mut BufReader::new(peer.socket()), "no more will come")
}

fn chunks_are_put_together_and_what_follows_stays() {
    let bodies: [(&[u8], &[u8]); 6] = [
        (HELLO.as_bytes(), b"Hello"),
        (b"0\r\n\r\n", b""),
        (
            b"A\r\n0123456789\r\nb\r\n0123456789a\r\n0\r\n\r\n",
            b"01234567890123456789a",
        ),
        (
            b"10\r\n0123456789abcdef\r\n01\r\n!\r\n00\r\n\r\n",
            b"0123456789abcdef!",
        ),
        (b"7\r\n\r\n0\r\n\r\n\r\n0\r\n\r\n", b"\r\n0\r\n\r\n"),
        (b"3\r\n\xff\0 \r\n0\r\n\r\n", b"\xff\0 "),
    ];
    for (sent, body) in bodies {
        let mut reader = BufReader::new(Peer::sending([[sent, b"NEXT"].concat()]).socket());
        let what = format!("the body of {:?}", Text::of(sent));
        expect_bytes(
            WrongResult,
            &what,
            read(&mut reader, "the whole body has been sent"),
            body,
        );
        expect_bytes(
            LostBytes,
            "what is left in the reader after the body",
            Ok(reader.buffer()),
            "NEXT",
        );
    }
}

fn a_body_may_come_in_pieces() {
    let peer = Peer::sending(any_split(HELLO));
    expect_bytes(WrongResult, "the body", read_from(&peer), "Hello");
    expect(
        WrongResult,
        peer.unread() == 0,
        "It returned before the end of the last line.",
    );
}

fn a_body_without_its_end_is_an_error() {
    for length in 0..HELLO.len() {
        let peer = Peer::sending([&HELLO[..length]]);
        peer.close();
        let accepted = format!(
            "The stream ended after {:?}, and it said `Ok`.",
            &HELLO[..length]
        );
        expect(SwallowedError, read_from(&peer).is_err(), &accepted);
    }
}

fn bad_framing_is_an_error() {
    let sent = any(
        "the server sends",
        [
            "five\r\n\r\n0\r\n\r\n",
            "\r\n\r\n0\r\n\r\n",
            "-1\r\nx\r\n0\r\n\r\n",
            "1x\r\nx\r\n0\r\n\r\n",
            "3\r\nHello\r\n0\r\n\r\n",
            "3\r\nHello0\r\n\r\n",
            "3\r\nHel\rx0\r\n\r\n",
            "3\r\nHelx\n0\r\n\r\n",
            "0\r\nxx\r\n\r\n",
            "100001\r\n",
            "100000001\r\nx\r\n0\r\n\r\n",
            "1\r\nx\r\nffffffffffffffff\r\n",
            "10000000000000000\r\n\r\n",
        ],
    );
    let result = read_from(&Peer::sending([sent])).map(Text::of);
    expect_error(WrongResult, "read_chunked", result, ErrorKind::InvalidData);
}

fn a_body_has_a_limit() {
    let sizes = any(
        "the chunks' sizes",
        [
            &[MAX_BODY][..],
            &[MAX_BODY - 1, 1],
            &[MAX_BODY, 1],
            &[400_000; 3],
        ],
    );
    let (peer, mut body) = (Peer::default(), Vec::new());
    for &size in sizes.iter().chain(&[0]) {
        let chunk = pattern(size);
        peer.send(&[format!("{size:x}\r\n").as_bytes(), &chunk, b"\r\n"].concat());
        body.extend_from_slice(&chunk);
    }
    match body.len() {
        ..=MAX_BODY => expect_bytes(
            WrongResult,
            "a body of just `MAX_BODY`",
            read_from(&peer),
            body,
        ),
        _ => expect_error(
            WrongResult,
            "a body above `MAX_BODY`",
            read_from(&peer).map(Text::of),
            ErrorKind::InvalidData,
        ),
    }
}

fn a_failed_read_is_an_error() {
    let peer = Peer::sending(HELLO.as_bytes().chunks(1));
    let _ = with_each_failure("read_chunked", || read_from(&peer));
}

fn demo() {
    with_server(async |server| {
        let mut socket = BufReader::new(TcpStream::connect(server.addr()).await?);
        socket.write_all(b"GET /chunked HTTP/1.1\r\n\r\n").await?;
        while socket.read_line(&mut String::new()).await? > 2 {}
        println!("{:?}", Text::of(read_chunked(&mut socket).await?));
        Ok(())
    });
}
