//! The launcher's judge and test-server, given any bytes in any split.

use std::io::{ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::{panic, thread};

use launcher::{Judge, Verdict};
use proofs::{Rng, for_each_seed, pick};
use test_server::{HELLO, SCENARIOS, Server};

/// Pieces that take a parser further than noise does, with `|` between them.
const WORDS: &str = "\r\n|\n|\r|\r\n\r\n| |\t|:|,|;|0|1|f|-1|+1|18446744073709551615|\
    18446744073709551616|ffffffffffffffff|HTTP/1.1 |HTTP/1.0 |100 |204 |chunked|\
    Content-Length: |Transfer-Encoding: |Connection: close|GET / |HEAD |é|\0";

fn noise(rng: &mut Rng, longest: usize) -> Vec<u8> {
    let mut bytes = vec![0; rng.usize(..=longest)];
    rng.fill(&mut bytes);
    bytes
}

/// Replaces some stretches of `bytes`, or all of it, with noise and words.
fn damage(rng: &mut Rng, mut bytes: Vec<u8>) -> Vec<u8> {
    let words = Vec::from_iter(WORDS.split('|'));
    if rng.u8(..10) == 0 {
        bytes = noise(rng, 100);
    }
    for _ in 0..pick(rng, &[1, 1, 2, 10]) {
        let start = rng.usize(..=bytes.len());
        let end = bytes.len().min(start + pick(rng, &[0, 1, 2, 20]));
        let patch = match rng.bool() {
            true => noise(rng, 2),
            false => pick(rng, &words).into(),
        };
        bytes.splice(start..end, patch);
    }
    bytes
}

fn split<'a>(rng: &mut Rng, mut bytes: &'a [u8]) -> Vec<&'a [u8]> {
    let longest = pick(rng, &[1, 5, 100]) * (1 + bytes.len() / 1000);
    let mut pieces = Vec::new();
    while !bytes.is_empty() {
        let (piece, rest) = bytes.split_at(rng.usize(..=longest).min(bytes.len()));
        pieces.push(piece);
        bytes = rest;
    }
    pieces
}

/// A valid response whose framing says where it ends.
fn response(rng: &mut Rng) -> Vec<u8> {
    let eol = pick(rng, &["\r\n", "\n"]);
    let mut bytes = Vec::new();
    let mut line =
        |text: &str, after: &[u8]| bytes.extend([text.as_bytes(), eol.as_bytes(), after].concat());
    for _ in 0..rng.u8(..3) {
        line(
            pick(rng, &["HTTP/1.1 100 Continue", "HTTP/1.1 103"]),
            eol.as_bytes(),
        );
    }
    match rng.u8(..5) {
        0 => {
            line(
                pick(rng, &["HTTP/1.1 204 No Content", "HTTP/1.1 304 "]),
                b"",
            );
            line("Content-Length: 5", eol.as_bytes());
        }
        1 | 2 => {
            let (name, body) = (
                pick(rng, &["Content-Length", "content-length"]),
                noise(rng, 40),
            );
            line(
                pick(rng, &["HTTP/1.1 200 OK", "HTTP/1.0 404 Not Found"]),
                b"",
            );
            line(&format!("{name}: {}", body.len()), b"");
            line("", &body);
        }
        _ => {
            let coding = pick(rng, &["chunked", "gzip, Chunked"]);
            line("HTTP/1.1 200 OK", b"");
            line(&format!("Transfer-Encoding: {coding}"), eol.as_bytes());
            for _ in 0..rng.u8(..4) {
                let chunk = [noise(rng, 30), vec![b'\n']].concat();
                line(
                    &format!("{:x}{}", chunk.len(), pick(rng, &["", ";a=b"])),
                    &chunk,
                );
                line("", b"");
            }
            line(pick(rng, &["0", "000;last"]), b"");
            if rng.bool() {
                line("Trailer: yes", b"");
            }
            line("", b"");
        }
    }
    bytes
}

fn verdict_on(bytes: &[u8]) -> Verdict {
    let mut judge = Judge::default();
    judge.feed(bytes);
    judge.verdict()
}

#[test]
fn a_response_is_complete_at_its_last_byte_and_no_sooner() {
    for_each_seed(1000, |mut rng| {
        let bytes = response(&mut rng);
        let mut judge = Judge::default();
        for piece in split(&mut rng, &bytes) {
            let verdict = judge.verdict();
            let text = bytes.escape_ascii();
            assert!(
                matches!(verdict, Verdict::Incomplete(_)),
                "{verdict:?}: {text}"
            );
            judge.feed(piece);
        }
        assert_eq!(
            judge.verdict(),
            Verdict::Complete,
            "{}",
            bytes.escape_ascii()
        );
        judge.feed(&noise(&mut rng, 10));
        assert_eq!(judge.verdict(), Verdict::Complete);
    });
}

#[test]
fn the_verdict_on_any_bytes_is_the_same_for_any_split() {
    for_each_seed(2000, |mut rng| {
        let valid = response(&mut rng);
        let bytes = damage(&mut rng, valid);
        let (mut judge, mut fed) = (Judge::default(), 0);
        for piece in split(&mut rng, &bytes) {
            judge.feed(piece);
            fed += piece.len();
            let so_far = &bytes[..fed];
            assert_eq!(
                judge.verdict(),
                verdict_on(so_far),
                "{}",
                so_far.escape_ascii()
            );
        }
    });
}

#[test]
fn the_limit_on_a_head_is_the_same_for_any_split() {
    const LIMIT: usize = 1024 * 1024;
    for_each_seed(3, |mut rng| {
        for (length, expected) in [(LIMIT, Verdict::Complete), (LIMIT + 1, Verdict::TooLong)] {
            let mut head = b"HTTP/1.1 204 No Content\r\nPadding: ".to_vec();
            head.resize(length - 4, b'x');
            head.extend(b"\r\n\r\n");
            let mut judge = Judge::default();
            for piece in split(&mut rng, &head) {
                judge.feed(piece);
            }
            assert_eq!(judge.verdict(), expected);
        }
    });
}

/// Sends the pieces and then EOF, and returns the start of the answer.
fn ask(server: &Server, pieces: &[&[u8]]) -> Vec<u8> {
    let mut socket = TcpStream::connect(server.addr()).expect("the server is listening");
    let _ = socket.set_nodelay(true);
    // The server may have reset the connection by now, if the request asked for that.
    let _ = pieces.iter().try_for_each(|piece| socket.write_all(piece));
    let _ = socket.shutdown(Shutdown::Write);
    let mut answer = Vec::new();
    if let Err(error) = socket.take(4096).read_to_end(&mut answer) {
        let reset = [ErrorKind::ConnectionReset, ErrorKind::ConnectionAborted];
        assert!(reset.contains(&error.kind()), "{error}");
    }
    answer
}

#[test]
fn no_bytes_panic_the_server() {
    // tokio catches a task's panic, so a client would see only a closed connection.
    static PANICKED: AtomicBool = AtomicBool::new(false);
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        PANICKED.fetch_or(thread::current().name() == Some("test-server"), SeqCst);
        report(panic);
    }));

    let server = Server::gated().unwrap();
    server.gate().open();
    for_each_seed(500, move |mut rng| {
        let method = pick(&mut rng, &["GET", "HEAD", "POST"]);
        let path = pick(&mut rng, SCENARIOS).0.replace('N', "100");
        let body = noise(&mut rng, 20);
        let length = pick(&mut rng, &[body.len(), body.len(), 0, usize::MAX]);
        let head = format!("{method} /{path} HTTP/1.1\r\nContent-Length: {length}\r\n\r\n");
        let mut request = [head.as_bytes(), &body].concat().repeat(rng.usize(1..=2));
        if rng.u8(..4) > 0 {
            request = damage(&mut rng, request);
        }

        let answer = ask(&server, &split(&mut rng, &request));
        let text = request.escape_ascii();
        assert!(!PANICKED.load(SeqCst), "the server panicked on {text}");
        let is_http = answer.is_empty() || answer.starts_with(b"HTTP/1.1 ");
        assert!(is_http, "{} answers {text}", answer.escape_ascii());
        assert_eq!(ask(&server, &[b"GET / HTTP/1.1\r\n\r\n"]), HELLO.as_bytes());
    });
}
