use std::io::{self, ErrorKind};

use probe::Mistake::SwallowedError;
use probe::{Peer, Task, Text, expect_eq, expect_error, expect_ok, expect_same, note, with_server};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;

use crate::Protocol;
use crate::answer::drive;

probe::exercise! {
    checks: [
        every_chunk_is_passed_on_and_then_the_end,
        a_chunk_does_not_wait_for_the_next,
        a_reset_is_not_an_end,
        the_protocol_can_end_the_connection,
    ],
    demo: demo,
}

#[derive(Default)]
struct Recorder {
    data: Vec<u8>,
    eofs: usize,
    refuses: bool,
}

impl Protocol for Recorder {
    fn data_received(&mut self, data: &[u8]) -> io::Result<()> {
        note(&format!("data_received({:?})", Text::of(data)));
        self.data.extend_from_slice(data);
        match self.refuses {
            true => Err(ErrorKind::InvalidData.into()),
            false => Ok(()),
        }
    }

    fn eof_received(&mut self) {
        note("eof_received()");
        self.eofs += 1;
    }

    fn connection_lost(self, _: io::Result<()>) {}
}

fn run(peer: &Peer, recorder: &mut Recorder) -> io::Result<()> {
    Task::new("drive", drive(peer.socket(), recorder)).expect_ready("the connection is over")
}

fn every_chunk_is_passed_on_and_then_the_end() {
    let (peer, mut recorder) = (
        Peer::sending(["Hello, ", "Wor", "ld!"]),
        Recorder::default(),
    );
    peer.close();
    expect_ok("drive", run(&peer, &mut recorder));
    peer.expect_read("what the protocol got", &recorder.data, b"Hello, World!");
    expect_eq("calls of eof_received", recorder.eofs, 1);
}

fn a_chunk_does_not_wait_for_the_next() {
    let (peer, mut recorder) = (Peer::sending(["Hello"]), Recorder::default());
    Task::new("drive", drive(peer.socket(), &mut recorder))
        .expect_pending("the peer is still there");
    expect_eq(
        "what the protocol got",
        Text::of(recorder.data),
        Text::of("Hello"),
    );
}

fn a_reset_is_not_an_end() {
    let (peer, mut recorder) = (Peer::sending(["Hel"]), Recorder::default());
    peer.reset();
    let result = run(&peer, &mut recorder);
    expect_error(SwallowedError, "drive", result, ErrorKind::ConnectionReset);
    expect_same(SwallowedError, "calls of eof_received", recorder.eofs, 0);
}

fn the_protocol_can_end_the_connection() {
    let (peer, mut recorder) = (Peer::sending(["Hello"]), Recorder::default());
    recorder.refuses = true;
    peer.close();
    let result = run(&peer, &mut recorder);
    expect_error(SwallowedError, "drive", result, ErrorKind::InvalidData);
}

fn demo() {
    with_server(async |server| {
        let mut socket = TcpStream::connect(server.addr()).await?;
        socket
            .write_all(b"GET /split HTTP/1.1\r\nConnection: close\r\n\r\n")
            .await?;
        let mut recorder = Recorder::default();
        drive(socket, &mut recorder).await?;
        println!("{}", String::from_utf8_lossy(&recorder.data));
        Ok(())
    });
}
