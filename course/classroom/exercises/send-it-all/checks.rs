use std::io::{self, ErrorKind};

use probe::Mistake::{SwallowedError, WrongResult};
use probe::{
    Peer, Task, any, expect, expect_bytes, expect_eq, expect_error, expect_ok, note, pattern,
    with_each_failure, with_server,
};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;

use crate::answer::send;

probe::exercise! {
    checks: [
        every_byte_is_sent,
        each_part_is_reported_as_it_is_taken,
        a_socket_that_takes_nothing_is_an_error,
        a_failed_write_is_an_error,
    ],
    demo: demo,
}

const DATA: &[u8] = b"Hello, World!";

fn run(peer: &Peer, data: &[u8], on_sent: &mut dyn FnMut(usize)) -> io::Result<()> {
    Task::new("send", send(peer.socket(), data, on_sent)).expect_ready("the socket has room")
}

fn every_byte_is_sent() {
    let (peer, data) = (
        Peer::default(),
        any("the data", ["Hello, World!", "", "\0"]).as_bytes(),
    );
    peer.take_any_amount();
    expect_ok(
        "send",
        run(&peer, data, &mut |_| {
            expect(
                WrongResult,
                peer.received().len() < 1000,
                "It sends the same bytes again and again.",
            );
        }),
    );
    expect_bytes(WrongResult, "what the peer got", Ok(peer.received()), data);
    expect(
        WrongResult,
        !peer.got_eof(),
        "It shut the socket down, so nothing more can be sent.",
    );
}

fn each_part_is_reported_as_it_is_taken() {
    let (length, part) = any(
        "the sizes of the data and of a part",
        [(13, 3), (12, 3), (0, 3), (100_000, 30_000)],
    );
    let (peer, data, mut reported) = (Peer::default(), pattern(length), 0);
    peer.take_per_write(part);
    let result = run(&peer, &data, &mut |count| {
        note(&format!("on_sent({count})"));
        let taken = peer.received().len() - reported;
        expect_eq(
            "what `on_sent` was told, beside what the socket took since",
            count,
            taken,
        );
        let one_part = format!("`on_sent` was told of {count} bytes, and a part is 1 to {part}.");
        expect(WrongResult, (1..=part).contains(&count), &one_part);
        reported += count;
    });
    expect_ok("send", result);
    expect_bytes(WrongResult, "what the peer got", Ok(peer.received()), data);
    expect_eq("the sum of what `on_sent` was told", reported, length);
}

fn a_socket_that_takes_nothing_is_an_error() {
    let (peer, at_first) = (Peer::default(), any("bytes taken before that", [0, 3]));
    peer.take_per_write(at_first);
    let result = run(&peer, DATA, &mut |_| peer.take_per_write(0));
    expect_error(WrongResult, "send", result, ErrorKind::WriteZero);
}

fn a_failed_write_is_an_error() {
    let peer = Peer::default();
    peer.take_per_write(5);
    let result = with_each_failure("send", || run(&peer, DATA, &mut drop));
    if result.is_err() {
        expect_error(SwallowedError, "send", result, ErrorKind::BrokenPipe);
    }
}

fn demo() {
    with_server(async |server| {
        let body = vec![b'x'; 8_000_000];
        let mut socket = TcpStream::connect(server.addr()).await?;
        let head = format!(
            "POST /slow-reader HTTP/1.1\r\nContent-Length: {}\r\n\r\n",
            body.len()
        );
        socket.write_all(head.as_bytes()).await?;
        send(socket, &body, |count| println!("on_sent({count})")).await
    });
}
