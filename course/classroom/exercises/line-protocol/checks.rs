use std::sync::mpsc::{self, Receiver};

use probe::Mistake::{LostBytes, SingleRead, WrongResult};
use probe::{
    Text, any, any_split, expect_eq, expect_ok, expect_same, note, pattern, what_if, with_server,
};

use crate::answer::LineProtocol;
use crate::{Protocol, create_connection};

probe::exercise! {
    checks: [
        a_line_is_passed_on_at_once,
        a_line_may_come_in_pieces,
        a_chunk_may_hold_several_lines,
        the_stream_may_be_cut_anywhere,
        the_end_of_the_stream_ends_a_line,
    ],
    demo: demo,
}

type OnLine = Box<dyn FnMut(&[u8]) + Send>;

struct Stream(LineProtocol<OnLine>, Receiver<Vec<u8>>);

impl Stream {
    fn new() -> Self {
        let (sender, lines) = mpsc::channel();
        let on_line: OnLine = Box::new(move |line| {
            note(&format!("on_line({:?})", Text::of(line)));
            let _ = sender.send(line.to_vec());
        });
        Self(LineProtocol::new(on_line), lines)
    }

    /// The lines that these chunks bring.
    fn receive(&mut self, chunks: &[Vec<u8>]) -> Vec<Vec<u8>> {
        for chunk in chunks {
            note(&format!("data_received({:?})", Text::of(chunk)));
            expect_ok("data_received", self.0.data_received(chunk));
        }
        self.1.try_iter().collect()
    }

    fn end(mut self) -> Vec<Vec<u8>> {
        note("eof_received()");
        self.0.eof_received();
        self.0.connection_lost(Ok(()));
        self.1.try_iter().collect()
    }
}

fn texts<T: AsRef<[u8]>>(lines: &[T]) -> Vec<Text> {
    lines.iter().map(Text::of).collect()
}

fn a_line_is_passed_on_at_once() {
    let mut stream = Stream::new();
    for line in [&b"one\n"[..], b" two\r\n", b"\n", b"\xff\0\r.\n"] {
        expect_eq(
            "the lines",
            texts(&stream.receive(&[line.to_vec()])),
            texts(&[line]),
        );
    }
}

fn a_line_may_come_in_pieces() {
    let (mut stream, line) = (Stream::new(), "café\n");
    expect_eq(
        "the lines",
        texts(&stream.receive(&any_split(line))),
        texts(&[line]),
    );

    let mut pieces = vec![[pattern(100_000), vec![b'\n']].concat()];
    let expected = texts(&pieces);
    if what_if(SingleRead, "a long line comes in pieces") {
        pieces = pieces[0].chunks(30_000).map(Vec::from).collect();
    }
    expect_eq("the lines", texts(&stream.receive(&pieces)), expected);
}

fn a_chunk_may_hold_several_lines() {
    let (mut stream, expected) = (Stream::new(), ["one\n", "two\n", "\n", "three\n"]);
    let lines = stream.receive(&[expected.concat().into()]);
    if texts(&lines) != texts(&expected) {
        let all = [
            lines.concat(),
            stream.receive(&vec![b"more\n".to_vec(); 3]).concat(),
            stream.end().concat(),
        ]
        .concat();
        let kept = all.starts_with(expected.concat().as_bytes());
        let (mistake, what) = match lines.concat().len() < expected.concat().len() {
            true if kept => (
                WrongResult,
                "Only some of a chunk's lines are passed on at once. The others are kept, and come late.",
            ),
            true => (LostBytes, "the lines of one chunk"),
            false => (WrongResult, "the lines of one chunk"),
        };
        return expect_same(mistake, what, texts(&lines), texts(&expected));
    }
    let lines = stream.receive(&[b"four\nfi".to_vec(), b"ve\n".to_vec()]);
    let mistake = if texts(&lines) == texts(&["four\n", "ve\n"]) {
        LostBytes
    } else {
        WrongResult
    };
    expect_same(
        mistake,
        "the lines",
        texts(&lines),
        texts(&["four\n", "five\n"]),
    );
}

fn the_stream_may_be_cut_anywhere() {
    let expected = ["ab\n", "\n", "cd\n"];
    let lines = Stream::new().receive(&any_split(expected.concat()));
    expect_eq("the lines", texts(&lines), texts(&expected));
}

fn the_end_of_the_stream_ends_a_line() {
    let (sent, expected): (_, &[&str]) = any(
        "the stream and its lines",
        [
            ("one\ntwo", &["one\n", "two"][..]),
            ("one\n", &["one\n"]),
            ("1", &["1"]),
            ("one\n ", &["one\n", " "]),
            ("", &[]),
        ],
    );
    let mut stream = Stream::new();
    let chunks: Vec<_> = sent.as_bytes().chunks(100).map(Vec::from).collect();
    let lines = [stream.receive(&chunks), stream.end()].concat();
    let mistake = if lines.len() < expected.len() {
        LostBytes
    } else {
        WrongResult
    };
    expect_same(mistake, "the lines", texts(&lines), texts(expected));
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
