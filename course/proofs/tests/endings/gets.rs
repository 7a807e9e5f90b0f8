//! A GET, in each step that returns a reader.

use std::io::Write;

use contract::guard;
use tokio::runtime::Builder;

use super::{ClientSession, first_byte};
use crate::peer::{self, LARGE, Peer, until_no_task_is_left};

fn session<T>(peer: &Peer<T>) -> ClientSession {
    ClientSession::new("127.0.0.1", peer.port)
}

on_both_runtimes!(
    async fn the_request_is_sent_though_the_reader_is_dropped() {
        let peer = Peer::start(|mut socket| Ok((peer::head(&mut socket)?, socket)));
        drop(session(&peer).get("/").await.unwrap());
        let (head, _still_open) = peer.result().await;
        assert!(head.starts_with(b"GET / "));
        guard(until_no_task_is_left()).await;
    }

    async fn dropping_the_reader_cuts_off_a_long_download() {
        let peer = Peer::start(peer::flood);
        let mut reader = session(&peer).get("/").await.unwrap();
        guard(first_byte(&mut reader)).await;
        drop(reader);
        assert!(peer.result().await < 4 * LARGE.len());
    }

    async fn the_server_sees_no_eof_before_it_has_answered() {
        let peer = Peer::start(|mut socket| {
            peer::head(&mut socket)?;
            let has_left = peer::has_eof(&socket)?;
            socket.write_all(if has_left { b"n" } else { b"y" })
        });
        let mut reader = session(&peer).get("/").await.unwrap();
        assert_eq!(guard(first_byte(&mut reader)).await, b'y');
    }
);

#[test]
fn the_request_is_sent_though_the_runtime_is_dropped() {
    let runtime = || Builder::new_current_thread().enable_all().build().unwrap();
    let peer = Peer::start(peer::hear);
    runtime().block_on(session(&peer).get("/")).unwrap();
    assert!(runtime().block_on(peer.result()).ends_with(b"\r\n\r\n"));
}
