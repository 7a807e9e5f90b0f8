use std::io::{self, ErrorKind};

use probe::Mistake::{SwallowedError, WrongResult};
use probe::{
    Peer, Task, Text, any, any_split, expect, expect_eq, expect_error, expect_ok, expect_same,
    fallible, note, pattern, with_each_failure, with_server,
};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;

use crate::Protocol;
use crate::answer::drive;

probe::exercise! {
    checks: [
        every_chunk_is_passed_on_and_then_the_end,
        a_chunk_does_not_wait_for_the_next,
        a_stream_may_have_any_length,
        a_reset_is_not_an_end,
        every_error_ends_the_loop,
    ],
    demo: demo,
}

#[derive(Default)]
struct Recorder {
    data: Vec<u8>,
    empty_chunks: usize,
    eofs: usize,
    refused: bool,
}

impl Protocol for Recorder {
    fn data_received(&mut self, data: &[u8]) -> io::Result<()> {
        note(&format!("data_received({:?})", Text::of(data)));
        expect(
            SwallowedError,
            !self.refused,
            "It went on after `data_received` had failed.",
        );
        expect(
            WrongResult,
            self.eofs == 0 || data.is_empty(),
            "`data_received` came after `eof_received`.",
        );
        self.data.extend_from_slice(data);
        self.empty_chunks += usize::from(data.is_empty());
        fallible("`data_received`", ErrorKind::InvalidData).inspect_err(|_| self.refused = true)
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

fn expect_passed_on(pieces: Vec<Vec<u8>>) {
    let (peer, mut recorder) = (Peer::sending(&pieces), Recorder::default());
    peer.close();
    expect_ok("drive", run(&peer, &mut recorder));
    peer.expect_read("what the protocol got", &recorder.data, &pieces.concat());
    expect_eq("calls of eof_received", recorder.eofs, 1);
    expect_eq(
        "calls of data_received with no bytes",
        recorder.empty_chunks,
        0,
    );
}

fn every_chunk_is_passed_on_and_then_the_end() {
    expect_passed_on(vec![b"Hello, ".into(), b"Wor".into(), b"ld!".into()]);
    expect_passed_on(any_split(b"a\0\xff\n\0"));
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

fn a_stream_may_have_any_length() {
    expect_passed_on(vec![pattern(any(
        "the size",
        [0, 1023, 1024, 1025, 8192, 70_000],
    ))]);
}

fn a_reset_is_not_an_end() {
    let (peer, mut recorder) = (Peer::sending(["Hel"]), Recorder::default());
    peer.reset();
    let result = run(&peer, &mut recorder);
    expect_error(SwallowedError, "drive", result, ErrorKind::ConnectionReset);
    expect_eq("calls of eof_received after a reset", recorder.eofs, 0);
}

fn every_error_ends_the_loop() {
    let (peer, mut recorder) = (Peer::sending(["Hel", "lo"]), Recorder::default());
    peer.close();
    let result = with_each_failure("drive", || run(&peer, &mut recorder));
    if result.is_err() {
        expect_same(
            WrongResult,
            "calls of eof_received after an error",
            recorder.eofs,
            0,
        );
    }
    if recorder.refused {
        expect_error(SwallowedError, "drive", result, ErrorKind::InvalidData);
    }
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
