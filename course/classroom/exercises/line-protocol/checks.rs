use std::sync::mpsc;

use probe::Mistake::{self, LostBytes, SingleRead, WrongResult};
use probe::{Text, expect_ok, expect_same, note, with_server};

use crate::answer::LineProtocol;
use crate::{Protocol, create_connection};

probe::exercise! {
    checks: [
        a_line_is_passed_on_at_once,
        a_line_may_come_in_pieces,
        a_chunk_may_hold_several_lines,
        the_end_of_the_stream_ends_a_line,
    ],
    demo: demo,
}

/// An empty chunk stands for the end of the stream.
fn expect_lines(mistake: Mistake, chunks: &[&[u8]], expected: &[&str]) {
    let (sender, lines) = mpsc::channel();
    let mut protocol = LineProtocol::new(move |line: &[u8]| {
        note(&format!("on_line({:?})", Text::of(line)));
        let _ = sender.send(Text::of(line));
    });
    for chunk in chunks {
        if chunk.is_empty() {
            note("eof_received()");
            protocol.eof_received();
        } else {
            note(&format!("data_received({:?})", Text::of(chunk)));
            expect_ok("data_received", protocol.data_received(chunk));
        }
    }
    if chunks.last().is_some_and(|chunk| chunk.is_empty()) {
        protocol.connection_lost(Ok(()));
    }
    let expected: Vec<_> = expected.iter().map(Text::of).collect();
    expect_same(mistake, "the lines", lines.try_iter().collect(), expected);
}

fn a_line_is_passed_on_at_once() {
    expect_lines(WrongResult, &[b"one\n", b"two\n"], &["one\n", "two\n"]);
}

fn a_line_may_come_in_pieces() {
    expect_lines(SingleRead, &[b"o", b"ne", b"\n"], &["one\n"]);
    expect_lines(WrongResult, &[b"caf\xc3", b"\xa9\n"], &["café\n"]);
}

fn a_chunk_may_hold_several_lines() {
    let lines = ["one\n", "\n", "two\n", "three\n"];
    expect_lines(LostBytes, &[b"one\n\ntwo\nth", b"ree\n"], &lines);
}

fn the_end_of_the_stream_ends_a_line() {
    expect_lines(LostBytes, &[b"one\ntwo", b""], &["one\n", "two"]);
    expect_lines(WrongResult, &[b"one\n", b""], &["one\n"]);
}

fn demo() {
    with_server(async |server| {
        let (sender, mut lines) = tokio::sync::mpsc::unbounded_channel();
        let protocol = LineProtocol::new(move |line: &[u8]| drop(sender.send(Text::of(line))));
        let transport = create_connection(&server.host(), server.port(), protocol).await?;
        transport.write(b"GET /half-line HTTP/1.1\r\nConnection: close\r\n\r\n");
        while let Some(line) = lines.recv().await {
            println!("{line:?}");
        }
        Ok(())
    });
}
