//! v5's transport, callback by callback. Where it parts from CPython's, docs/differences.md says why.

use std::sync::mpsc;
use std::time::Duration;
use std::{io, mem};

use proofs::Rng;
use tokio::time::sleep;

use crate::KIB;
use crate::schedule::{LINGER, simulate, until_idle};
use crate::socket::{End, Peer};
use crate::v5::connection::create_connection;
use crate::v5::protocol::Protocol;
use crate::v5::transport::Transport;

/// Reports each callback, and keeps the connection open after EOF.
struct Recorder(mpsc::Sender<String>, Peer);

impl Recorder {
    fn note(&self, callback: impl ToString) {
        self.0.send(callback.to_string()).expect("a listener");
    }
}

impl Protocol for Recorder {
    fn data_received(&mut self, data: &[u8]) -> io::Result<()> {
        assert!(data != b"panic", "this callback panics on purpose");
        self.note(format!("data {}", data.len()));
        Ok(())
    }

    fn eof_received(&mut self) -> bool {
        self.note("eof");
        true
    }

    fn resume_writing(&mut self) {
        self.note("resume_writing");
    }

    fn all_sent(&mut self) {
        self.note("all_sent");
    }

    fn write_failed(&mut self, _: &io::Error) {
        self.note("write_failed");
    }

    fn connection_lost(self, result: io::Result<()>) {
        assert!(self.1.wire().closed, "the socket closes first");
        self.note(format!("lost {:?}", result.map_err(|error| error.kind())));
    }
}

/// The callbacks that `case` causes, if the peer closes after it.
fn callbacks(case: impl AsyncFnOnce(&Transport, &Peer)) -> Vec<String> {
    let (notes, noted) = mpsc::channel();
    simulate(Rng::with_seed(0), async |_, peer| {
        let connect = create_connection("peer", 80, Recorder(notes, peer.clone()));
        case(&connect.await.expect("a connection"), peer).await;
        until_idle().await;
        peer.act(|wire| _ = wire.end.get_or_insert(End::Eof));
    });
    noted.try_iter().collect()
}

#[test]
fn a_write_waits_for_the_task() {
    let seen = callbacks(async |transport, peer| {
        peer.act(|wire| wire.room = 100);
        transport.write(b"one");
        assert_eq!(peer.wire().sent, b"");
        until_idle().await;
        assert_eq!(peer.wire().sent, b"one");
        transport.close();
    });
    assert_eq!(seen, ["all_sent", "eof", "lost Ok(())"]);
}

#[test]
fn resume_writing_comes_once_and_only_after_the_high_watermark() {
    let seen = callbacks(async |transport, peer| {
        for size in [64 * KIB, 64 * KIB + 1] {
            transport.write(&vec![0; size]);
            for room in [size - 16 * KIB - 1, 1, 1, 16 * KIB - 1] {
                peer.act(|wire| wire.room = room);
                until_idle().await;
            }
        }
        transport.close();
    });
    assert_eq!(seen[..4], ["all_sent", "resume_writing", "all_sent", "eof"]);
}

#[test]
fn close_gives_up_on_a_peer_that_sends_no_eof() {
    let seen = callbacks(async |transport, peer| {
        transport.close();
        sleep(LINGER - Duration::from_millis(1)).await;
        assert!(peer.wire().shut_down && !peer.wire().closed);
        sleep(Duration::from_millis(2)).await;
    });
    assert_eq!(seen, ["lost Err(TimedOut)"]);
}

#[test]
fn a_write_after_close_is_dropped_even_during_the_flush() {
    callbacks(async |transport, peer| {
        transport.write(b"one");
        transport.close();
        until_idle().await;
        transport.write(b"two");
        peer.act(|wire| wire.room = 100);
        until_idle().await;
        assert_eq!(peer.wire().sent, b"one");
    });
}

#[test]
fn what_arrives_after_close_is_discarded() {
    let seen = callbacks(async |transport, peer| {
        transport.write(b"one");
        transport.close();
        peer.act(|wire| wire.segments.push_back(b"unread".into()));
        until_idle().await;
        assert!(peer.wire().segments.is_empty());
        peer.act(|wire| wire.room = 100);
    });
    assert_eq!(seen, ["all_sent", "lost Ok(())"]);
}

#[test]
fn eof_is_sent_once() {
    callbacks(async |transport, peer| {
        transport.write_eof();
        until_idle().await;
        assert!(mem::take(&mut peer.wire().shut_down));
        peer.act(|wire| wire.segments.push_back(b"more work".into()));
        until_idle().await;
        assert!(!peer.wire().shut_down);
        transport.close();
    });
}

#[test]
fn a_callback_gets_up_to_256_kib() {
    let seen = callbacks(async |transport, peer| {
        peer.act(|wire| wire.segments.push_back(vec![0; 256 * KIB + 1]));
        until_idle().await;
        transport.close();
    });
    assert_eq!(seen, ["data 262144", "data 1", "eof", "lost Ok(())"]);
}

#[test]
fn abort_is_an_error() {
    let seen = callbacks(async |transport, _| transport.abort());
    assert_eq!(seen, ["lost Err(ConnectionAborted)"]);
}

#[test]
fn reading_goes_on_after_a_write_fails() {
    let seen = callbacks(async |transport, peer| {
        peer.act(|wire| wire.broken = true);
        transport.write(b"body");
        until_idle().await;
        transport.write(b"not even tried");
        until_idle().await;
        peer.act(|wire| wire.segments.push_back(b"413".into()));
        peer.act(|wire| wire.end = Some(End::Reset));
    });
    assert_eq!(
        seen,
        ["write_failed", "data 3", "lost Err(ConnectionReset)"]
    );
}

#[test]
fn pausing_and_resuming_does_not_repeat_eof() {
    let seen = callbacks(async |transport, peer| {
        peer.act(|wire| wire.end = Some(End::Eof));
        until_idle().await;
        transport.pause_reading();
        transport.resume_reading();
        until_idle().await;
        transport.close();
    });
    assert_eq!(seen, ["eof", "lost Ok(())"]);
}

#[test]
fn a_panic_closes_the_socket_without_connection_lost() {
    let seen = callbacks(async |_, peer| peer.act(|wire| wire.segments.push_back(b"panic".into())));
    assert!(seen.is_empty(), "{seen:?}");
}
