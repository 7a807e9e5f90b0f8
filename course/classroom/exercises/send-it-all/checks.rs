use std::io::{self, ErrorKind};

use probe::Mistake::{ShortWrite, SwallowedError};
use probe::{Peer, Task, expect_bytes, expect_eq, expect_error, expect_ok, with_server};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;

use crate::answer::send;

probe::exercise! {
    checks: [every_byte_is_sent_and_reported, a_socket_that_takes_nothing_is_an_error],
    demo: demo,
}

fn run(peer: &Peer, on_sent: impl FnMut(usize)) -> io::Result<()> {
    let sending = send(peer.socket(), b"Hello, World!", on_sent);
    Task::new("send", sending).expect_ready("no write has had to wait")
}

fn every_byte_is_sent_and_reported() {
    let (peer, mut reported) = (Peer::default(), Vec::new());
    peer.take_per_write(3);
    expect_ok("send", run(&peer, |count| reported.push(count)));
    expect_bytes(
        ShortWrite,
        "what the peer got",
        Ok(peer.received()),
        "Hello, World!",
    );
    expect_eq("what `on_sent` was told", reported, vec![3, 3, 3, 3, 1]);
}

fn a_socket_that_takes_nothing_is_an_error() {
    let peer = Peer::default();
    peer.take_per_write(0);
    expect_error(
        SwallowedError,
        "send",
        run(&peer, drop),
        ErrorKind::WriteZero,
    );
    peer.break_pipe();
    expect_error(
        SwallowedError,
        "send",
        run(&peer, drop),
        ErrorKind::BrokenPipe,
    );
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
