//! A large POST, to servers that do not wait for the end of it.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};

use contract::guard;
use tokio::io::AsyncReadExt;

use super::ClientSession;
use crate::peer::{self, LARGE, Peer};

const OK: &[u8] = b"HTTP/1.1 200 OK\r\n\r\n";
const REFUSAL: &[u8] = b"HTTP/1.1 413 Content Too Large\r\n\r\n";

/// Posts [`LARGE`], and returns up to `max` bytes of the answer and how it ended.
async fn post<T>(peer: &Peer<T>, max: usize) -> (Vec<u8>, io::Result<usize>) {
    let mut answer = Vec::new();
    let exchange = async {
        let session = ClientSession::new("127.0.0.1", peer.port);
        let reader = session.post("/", &LARGE).await?;
        reader.take(max as u64).read_to_end(&mut answer).await
    };
    let end = guard(exchange).await;
    (answer, end)
}

/// Reads the head, says `words`, and goes on with `then`.
fn answer_early<T: Send + 'static>(
    words: impl Into<Vec<u8>>,
    then: fn(TcpStream) -> io::Result<T>,
) -> Peer<T> {
    let words = words.into();
    Peer::start(move |mut socket| {
        peer::head(&mut socket)?;
        socket.write_all(&words)?;
        then(socket)
    })
}

fn read_body(mut socket: &TcpStream) -> io::Result<Vec<u8>> {
    let mut body = vec![0; LARGE.len()];
    socket.read_exact(&mut body).map(|()| body)
}

on_both_runtimes!(
    async fn the_server_sees_no_eof_before_it_has_answered() {
        let peer = answer_early("", |mut socket| {
            read_body(&socket)?;
            let has_left = peer::has_eof(&socket)?;
            socket.write_all(if has_left { b"" } else { OK })
        });
        assert_eq!(post(&peer, usize::MAX).await.0, OK);
    }

    async fn a_server_that_answers_while_it_reads_finishes() {
        let echo = |mut socket| peer::converse(&mut socket, LARGE.len(), |piece| piece);
        for head in [
            OK,
            b"HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\n\r\n",
            b"",
        ] {
            let (answer, end) = post(&answer_early(head, echo), usize::MAX).await;
            assert!(end.is_ok() && answer == [head, &LARGE].concat());
        }
    }

    async fn a_server_that_accepts_at_once_still_gets_the_body() {
        let peer = answer_early(OK, |socket| {
            socket.shutdown(Shutdown::Write).and(read_body(&socket))
        });
        let (answer, end) = post(&peer, usize::MAX).await;
        assert!(end.is_ok() && answer == OK);
        assert!(peer.result().await == *LARGE);
    }

    #[cfg_attr(windows, ignore = "Windows discards unread bytes on a reset")]
    async fn a_refusal_can_be_read_after_a_close_or_a_reset() {
        for end in [|_| Ok(()), peer::reset] {
            assert_eq!(
                post(&answer_early(REFUSAL, end), usize::MAX).await.0,
                REFUSAL
            );
        }
    }

    async fn a_refusal_can_be_read_from_a_server_that_stops_reading() {
        for interim in [&b""[..], b"HTTP/1.1 103 Early Hints\nLink: </a>\n\n"] {
            let words = [interim, REFUSAL].concat();
            assert_eq!(post(&answer_early(&*words, Ok), words.len()).await.0, words);
        }
    }

    async fn a_refusal_ends_though_the_server_waits_for_eof() {
        let (answer, end) = post(&answer_early(REFUSAL, peer::hear), usize::MAX).await;
        assert!(end.is_ok() && answer == REFUSAL);
    }

    async fn eof_and_no_answer_is_an_error() {
        let at_once = answer_early("", |socket| {
            socket.shutdown(Shutdown::Write).map(|()| socket)
        });
        let error = post(&at_once, usize::MAX).await.1.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::UnexpectedEof);

        let at_the_end = answer_early("", |socket| read_body(&socket));
        let error = post(&at_the_end, usize::MAX).await.1.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::UnexpectedEof);
    }

    #[cfg_attr(windows, ignore = "Windows discards unread bytes on a reset")]
    async fn part_of_an_answer_and_a_reset_is_those_bytes_and_then_an_error() {
        for part in [OK, &OK[..5], REFUSAL] {
            let peer = answer_early(part, peer::reset);
            let (answer, end) = post(&peer, usize::MAX).await;
            assert!(answer == part && end.is_err(), "{answer:?} {end:?}");
        }
    }
);
