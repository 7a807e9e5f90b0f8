//! v5's `Reader` and `Writer`, each dropped or closed.

use std::io::{ErrorKind, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Duration;

use contract::guard;
use tokio::runtime::Builder;
use tokio::time::timeout;
use v5_writer::{Reader, Writer, open_connection};

use crate::peer::{self, LARGE, Peer, until_no_task_is_left};

/// Twice the time that a connection gives a silent peer.
const TWO_LINGERS: Duration = Duration::from_secs(60);

async fn connect<T>(peer: &Peer<T>) -> (Reader, Writer) {
    open_connection("127.0.0.1", peer.port).await.unwrap()
}

async fn write_large(writer: &mut Writer) {
    for piece in LARGE.chunks(100_000) {
        writer.write(piece).unwrap();
        guard(writer.drain()).await.unwrap();
    }
}

on_both_runtimes!(
    async fn dropping_both_delivers_every_byte_and_then_eof() {
        let talk_first = |mut socket: TcpStream| {
            let first = peer::converse(&mut socket, 1, |piece| piece)?;
            socket.write_all(&first)?;
            Ok([first, peer::acknowledge(socket)?].concat())
        };
        for script in [peer::hear, peer::acknowledge, talk_first] {
            for bytes in [&b"hi"[..], &LARGE[..8000], &LARGE] {
                let peer = Peer::start(script);
                let (reader, mut writer) = connect(&peer).await;
                writer.write(bytes).unwrap();
                drop((reader, writer));
                assert!(peer.result().await == bytes);
                guard(until_no_task_is_left()).await;
            }
        }
    }

    #[ignore = "waits for 30 s of real time"]
    async fn dropping_both_gives_up_on_a_peer_that_never_reads() {
        let peer = Peer::start(Ok);
        connect(&peer).await.1.write(&LARGE).unwrap();
        let socket = peer.result().await;
        timeout(TWO_LINGERS, until_no_task_is_left()).await.unwrap();
        assert!(peer::hear(socket).is_err(), "a part passes for the whole");
    }

    async fn dropping_the_writer_sends_eof_and_the_reader_gets_the_answer() {
        let peer = Peer::start(|mut socket| {
            let heard = peer::hear(socket.try_clone()?)?;
            socket.write_all(&heard)
        });
        let (mut reader, mut writer) = connect(&peer).await;
        writer.write(b"question").unwrap();
        drop(writer);
        assert_eq!(guard(reader.read_to_end()).await.unwrap(), "question");
        guard(until_no_task_is_left()).await;
    }

    async fn dropping_the_reader_lets_writing_go_on_against_an_echo() {
        let peer = Peer::start(|mut socket| peer::converse(&mut socket, usize::MAX, |piece| piece));
        let (reader, mut writer) = connect(&peer).await;
        drop(reader);
        write_large(&mut writer).await;
        drop(writer);
        assert!(peer.result().await == *LARGE);
    }

    async fn dropping_both_cuts_off_a_long_download() {
        for sent in [&b"GET"[..], &LARGE[..100_000]] {
            let peer = Peer::start(peer::flood);
            let (mut reader, mut writer) = connect(&peer).await;
            writer.write(sent).unwrap();
            guard(reader.read(1)).await.unwrap();
            drop((writer, reader));
            assert!(peer.result().await < 4 * LARGE.len());
        }
    }

    async fn close_delivers_every_byte_to_a_peer_that_acknowledges() {
        let peer = Peer::start(peer::acknowledge);
        let (_reader, mut writer) = connect(&peer).await;
        write_large(&mut writer).await;
        guard(writer.close()).await.unwrap();
        assert!(peer.result().await == *LARGE);
    }

    async fn close_is_not_held_up_by_a_reader_that_does_not_read() {
        let peer = Peer::start(|mut socket| peer::converse(&mut socket, usize::MAX, |piece| piece));
        let (_reader, mut writer) = connect(&peer).await;
        writer.write(&LARGE).unwrap();
        guard(writer.close()).await.unwrap();
        assert!(peer.result().await == *LARGE);
    }

    async fn close_fails_if_the_peer_leaves_bytes_unread() {
        let peer = Peer::start(|socket| socket.peek(&mut [0]).and(peer::reset(socket)));
        let (_reader, mut writer) = connect(&peer).await;
        writer.write(b"unread").unwrap();
        guard(writer.close()).await.unwrap_err();
    }

    #[cfg_attr(
        not(target_os = "linux"),
        ignore = "needs a loopback that resets at once"
    )]
    async fn close_fails_if_the_peer_had_left_before_the_write() {
        let peer = Peer::start(|_| Ok(()));
        let (mut reader, mut writer) = connect(&peer).await;
        assert_eq!(guard(reader.read(1)).await.unwrap(), "");
        writer.write(b"too late").unwrap();
        guard(writer.close()).await.unwrap_err();
    }

    async fn an_answer_that_close_discards_does_not_read_as_empty() {
        let peer = Peer::start(|mut socket| {
            peer::hear(socket.try_clone()?)?;
            socket.write_all(b"answer")
        });
        let (mut reader, writer) = connect(&peer).await;
        guard(writer.close()).await.unwrap();
        guard(reader.read_to_end()).await.unwrap_err();
    }

    #[ignore = "waits for 30 s of real time"]
    async fn close_fails_if_the_peer_sends_no_eof() {
        let peer = Peer::start(Ok);
        let (_reader, writer) = connect(&peer).await;
        let _socket = peer.result().await;
        let closed = timeout(TWO_LINGERS, writer.close()).await.unwrap();
        assert_eq!(closed.unwrap_err().kind(), ErrorKind::TimedOut);
    }

    async fn a_writer_outlives_both_eofs_without_an_error() {
        let peer = Peer::start(|socket| socket.shutdown(Shutdown::Write).and(peer::hear(socket)));
        let (mut reader, mut writer) = connect(&peer).await;
        writer.write_eof();
        assert_eq!(guard(reader.read(1)).await.unwrap(), "");
        peer.result().await;
        guard(writer.flush()).await.unwrap();
        guard(writer.close()).await.unwrap();
    }
);

#[test]
fn what_was_drained_is_sent_even_if_the_runtime_is_dropped_next() {
    let runtime = || Builder::new_current_thread().enable_all().build().unwrap();
    let peer = Peer::start(peer::hear);
    runtime().block_on(async {
        let (_reader, mut writer) = connect(&peer).await;
        writer.write(b"last words").unwrap();
        writer.drain().await.unwrap();
    });
    assert_eq!(runtime().block_on(peer.result()), b"last words");
}
